"""Every game as immutable state. No clock, file, camera or randomness comes in here."""
