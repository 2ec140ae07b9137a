"""Futbol Cacho on the device."""

from device.games.folder import Folder

FOLDER = Folder(
    "futbol",
    sided=True,
    cheered=("goal",),
    decisive=("despeje",),
    demo_players="Oruro,Potosí",
    demo_rule="goals=1",
)
