"""Generala, from much of Latin America: a score sheet and three throws."""
