"""Futbol Cacho, from Oruro, Bolivia: laws F1 to F14."""
