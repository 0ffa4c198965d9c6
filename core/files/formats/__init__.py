"""Each file format becomes a `Source`: cells of text, whatever they mean."""
