from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal

from rules.sheet.boxes import first_nine, five_alike
from rules.sheet.match import SheetGame
from rules.sheet.turn import Sheet, Terms


@cache
def _terms(volteo: str, grandes: int, de_mano_again: bool) -> Terms:
    boxes = (*first_nine(), *(five_alike(name, 50) for name in ("grande", "grande2")[:grandes]))
    return Terms(boxes, 2, (1, 2) if volteo == "owed" else (0, 1, 2), de_mano_again)


@dataclass(frozen=True, slots=True)
class House:
    volteo: Literal["owed", "optional"] = "owed"
    outright: bool = True
    de_mano_again: bool = False
    grandes: Literal[2, 1] = 2

    spanish: ClassVar[dict[str, str]] = {
        "owed": "obligado", "optional": "opcional", "outright": "dormida",
        "de_mano_again": "de_mano_al_repetir",
    }  # fmt: skip

    @property
    def terms(self) -> Terms:
        return _terms(self.volteo, self.grandes, self.de_mano_again)

    def wins_outright(self, sheet: Sheet) -> bool:
        return self.outright


PRESETS = {"bolivia": House()}


class Alalay(SheetGame):
    name = "alalay"
    presets = PRESETS
