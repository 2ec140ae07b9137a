"""Cacho Alalay on the device."""

from device.folders import Folder

FOLDER = Folder(
    "alalay",
    sided=False,
    cheered=("five-alike",),
    decisive=(),
    demo_players="Sucre,Tarija",
    demo_rule="outright=false",
    laws={f"S{n}": "" for n in range(1, 9)}
    | {"S3": "volteo", "S4": "de_mano_again grandes", "S6": "outright"},
    shares="sheet",
)
