"""Widgets that show a report. They compute nothing."""
