"""The program of a reinforcement learning task."""
