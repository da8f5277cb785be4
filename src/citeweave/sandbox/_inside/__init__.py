"""The code that runs within the sandbox, imported there as `_inside`.

It uses the standard library alone, and little of that: whatever it loads makes each fork dearer.
"""
