"""Cubilete on the device."""

from device.games.folder import Folder

FOLDER = Folder(
    "cubilete",
    sided=False,
    cheered=("carabina-scores",),
    decisive=(),
    demo_players="Habana,Santiago,Trinidad",
    demo_rule="patas=3",
)
