"""The spreadsheet in which scores are edited."""
