"""Each test worked through with the present numbers, which all come from the result itself."""
