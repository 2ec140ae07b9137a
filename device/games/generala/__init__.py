"""Generala on the device."""

from device.folders import Folder

FOLDER = Folder(
    "generala",
    sided=False,
    cheered=("five-alike",),
    decisive=(),
    demo_players="Rosario,Salta",
    demo_rule="outright=false",
    laws={f"S{n}": "" for n in range(1, 9) if n != 3}
    | {"S4": "doble generala_points servida_bonus ace_as_two any_five", "S6": "outright"},
    shares="sheet",
)
