"""The process: its wiring, threads and settings, and the parts that may fail and come back."""
