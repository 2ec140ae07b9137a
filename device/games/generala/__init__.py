"""Generala on the device."""

from device.games.folder import Folder

FOLDER = Folder(
    "generala",
    sided=False,
    cheered=("five-alike",),
    decisive=(),
    demo_players="Rosario,Salta",
    demo_rule="outright=false",
    shares="sheet",
)
