"""Trains all four networks on rendered scenes. Needs requirements-train.txt."""
