"""The program of a gas forecasting task."""
