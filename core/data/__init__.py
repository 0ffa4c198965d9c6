"""Frozen values: tables, options and the project. An edit returns a new value."""
