"""The only way that generated code runs."""
