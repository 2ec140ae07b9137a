"""Futbol Cacho on the device."""

from device.games.folder import Folder

FOLDER = Folder("futbol", demo_players="Oruro,Potosí", demo_rule="goals=1")
