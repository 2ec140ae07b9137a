from dataclasses import dataclass
from typing import ClassVar

from rules.sheet.boxes import USUAL_NINE, five_alike
from rules.sheet.match import SheetGame
from rules.sheet.turn import Terms

_TERMS = Terms(
    (*USUAL_NINE, five_alike("generala", 50), five_alike("doble", 100, needs="generala")), throws=3
)


@dataclass(frozen=True, slots=True)
class House:
    outright: bool = True

    spanish: ClassVar[dict[str, str]] = {"outright": "dormida", "usual": "habitual"}

    @property
    def terms(self) -> Terms:
        return _TERMS


PRESETS = {"usual": House()}


class Generala(SheetGame):
    name = "generala"
    presets = PRESETS
