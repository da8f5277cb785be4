"""Importing files of any size: cut into pieces, parsed side by side, stored with a checkpoint."""
