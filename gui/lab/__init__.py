"""The laboratory's settings, and the dialog that runs an experiment."""
