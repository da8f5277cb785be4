"""Linear and mixed-integer models: building, solving, checking, keeping and describing them."""
