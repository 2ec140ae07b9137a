"""What happens from frame to frame: to each die, and by whose hand."""
