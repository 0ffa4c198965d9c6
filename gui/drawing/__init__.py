"""Draws the figures whose geometry `core` has computed."""
