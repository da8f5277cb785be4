"""Tools that model, solve and describe optimisation problems."""
