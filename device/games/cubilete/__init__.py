"""Cubilete on the device."""

from device.folders import Folder

FOLDER = Folder(
    "cubilete",
    sided=False,
    cheered=("carabina-scores",),
    decisive=(),
    demo_players="Habana,Santiago,Trinidad",
    demo_rule="patas=3",
    laws={f"C{n}": "" for n in range(1, 10)} | {"C2": "opener_limits", "C5": "ties", "C7": "patas"},
)
