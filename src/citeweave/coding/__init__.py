"""Finding where programs for one task differ, and which of them is right."""
