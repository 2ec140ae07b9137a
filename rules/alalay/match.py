from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.sheet.boxes import USUAL_NINE, five_alike
from rules.sheet.match import SheetGame
from rules.sheet.turn import Terms

_BOXES = (*USUAL_NINE, five_alike("grande", 50), five_alike("grande2", 50))
_TERMS = {
    "owed": Terms(_BOXES, throws=2, volteos=(1, 2)),
    "optional": Terms(_BOXES, throws=2, volteos=(0, 1, 2)),
}


@dataclass(frozen=True, slots=True)
class House:
    volteo: Literal["owed", "optional"] = "owed"
    outright: bool = True

    spanish: ClassVar[dict[str, str]] = {"owed": "obligado", "optional": "opcional", "outright": "dormida"}

    @property
    def terms(self) -> Terms:
        return _TERMS[self.volteo]


PRESETS = {"bolivia": House()}


class Alalay(SheetGame):
    name = "alalay"
    presets = PRESETS
