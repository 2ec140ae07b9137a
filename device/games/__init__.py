"""All that the device knows of each game, a folder to a game. `device/folders.py` finds them."""
