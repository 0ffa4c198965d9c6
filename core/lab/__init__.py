"""Learners, simulated experimenters and the bias–variance decomposition."""
