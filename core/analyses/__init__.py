"""Which tests apply, the verdict, and the report that tells it."""
