"""The command line: arguments in, `core` called, result out."""
