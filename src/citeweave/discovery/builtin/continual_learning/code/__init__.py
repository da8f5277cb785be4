"""The program of a continual learning task."""
