"""The table on a phone. Its routes serve the page alone, and are not offered to other programs."""
