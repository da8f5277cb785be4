"""The program of a Bayesian optimisation task."""
