"""What the games on a score sheet have in common. It is no game itself: each of them names it in `shares`."""
