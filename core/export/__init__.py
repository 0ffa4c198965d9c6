"""Results and tables in other formats."""
