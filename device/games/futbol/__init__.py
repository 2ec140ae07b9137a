"""Futbol Cacho on the device."""

from device.folders import Folder

FOLDER = Folder(
    "futbol",
    sided=True,
    cheered=("goal",),
    decisive=("despeje",),
    demo_players="Oruro,Potosí",
    demo_rule="goals=1",
    laws={f"F{n}": "" for n in range(1, 15)}
    | {"F4": "kickers", "F8": "goals minutes level", "F9": "despeje", "F10": "despeje_from bounce"}
    | {"F11": "sit_down", "F12": "volteos", "F13": "free_volteo"},
)
