"""Draws dice, tables and bar clutter with numpy and OpenCV alone."""
