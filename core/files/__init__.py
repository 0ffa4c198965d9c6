"""Reading the tables that users have, and the project file."""
