"""What runs inside the sandbox. It goes there as a package of its own, without Citeweave."""
