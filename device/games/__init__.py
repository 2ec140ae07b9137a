"""The device's one list of games. All that it knows of a game is in that game's folder."""

from device.games import alalay, cubilete, futbol, generala

FOLDERS = {one.name: one for one in (futbol.FOLDER, cubilete.FOLDER, alalay.FOLDER, generala.FOLDER)}
# Every folder that has words and a board, by name: the games' own, and those that they share.
PATHS = {path.name: path for folder in FOLDERS.values() for path in folder.paths}
