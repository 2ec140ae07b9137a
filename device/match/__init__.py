"""The live match: the events that drive it, corrections, and snapshots for the displays.

`Session` handles every event. Under it, `Scorer` owns the match on the board and `Host` owns the night.
"""
