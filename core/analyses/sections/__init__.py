"""One module for each tab of a report. A section is built only when someone looks at it."""
