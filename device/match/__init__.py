"""The live match: its session, the events that drive it, corrections, and snapshots for the displays."""
