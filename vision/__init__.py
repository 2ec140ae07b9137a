"""Frames in, still tables out. Says what lies on the table and knows no game."""
