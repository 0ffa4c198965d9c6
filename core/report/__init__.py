"""A report as data, which the window, the command line and every export render alike."""
