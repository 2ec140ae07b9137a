"""The running process: its threads, settings, camera and backups, and hardware that may fail and return."""
