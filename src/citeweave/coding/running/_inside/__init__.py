"""What runs in the sandbox. Of Citeweave, these modules import only each other and `wire`."""
