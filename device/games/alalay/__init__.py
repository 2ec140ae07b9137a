"""Cacho Alalay on the device."""

from device.games.folder import Folder

FOLDER = Folder(
    "alalay",
    sided=False,
    cheered=("five-alike",),
    decisive=(),
    demo_players="Sucre,Tarija",
    demo_rule="outright=false",
    shares="sheet",
)
