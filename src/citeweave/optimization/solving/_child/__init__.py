"""What runs in a solver's process.

It is imported there on its own, without the rest of Citeweave, so that it starts quickly. That is
why its imports are relative.
"""
