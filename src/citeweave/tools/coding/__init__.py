"""Tools that write programs, and find where programs differ."""
