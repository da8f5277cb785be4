"""A folder for each domain. Its `code/` runs in the sandbox, and everything else stays outside."""
