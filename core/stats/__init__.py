"""Arrays in, named numbers out. No text and no files."""
