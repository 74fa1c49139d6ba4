"""Environments for reinforcement learning. They need the `rl` extra."""
