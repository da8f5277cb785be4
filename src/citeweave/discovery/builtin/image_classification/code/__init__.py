"""The program of an image classification task."""
