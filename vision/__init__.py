"""Turns camera frames into `StillTable`s, which say what dice lie on the table. It knows no game."""
