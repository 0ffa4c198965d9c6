"""What a class needs beside its own tables: lessons, exercises, critical values, a demonstration and help."""
