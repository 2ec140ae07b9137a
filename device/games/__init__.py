"""The device's one list of games. All that it knows of a game is in that game's folder."""

from device.games import cubilete, futbol

FOLDERS = {folder.name: folder for folder in (futbol.FOLDER, cubilete.FOLDER)}
