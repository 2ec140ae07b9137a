"""The record of every match: an append-only log in SQLite, and the photographs behind it."""
