"""Cubilete, from Cuba: laws C1 to C9."""
