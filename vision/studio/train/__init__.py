"""Trains the finder and the face reader on rendered scenes. Needs requirements-train.txt."""
