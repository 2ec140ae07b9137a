from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import ClassVar, Literal

from rules.dice import HAND, PIPS
from rules.sheet.boxes import ESCALERAS, first_nine, five_alike
from rules.sheet.match import SheetGame
from rules.sheet.turn import Sheet, Terms


@cache
def _terms(doble: bool, points: int, bonus: int, ace_as_two: bool, any_five: bool) -> Terms:
    escaleras = ESCALERAS.union(
        ["11345"] if ace_as_two else [],  # 13456 is one already
        map("".join, combinations(PIPS, HAND)) if any_five else [],
    )
    second = [five_alike("doble", 2 * points, needs="generala")] if doble else []
    return Terms((*first_nine(bonus, escaleras), five_alike("generala", points), *second), throws=3)


@dataclass(frozen=True)
class House:
    outright: bool = True
    doble: bool = True
    generala_points: Literal[50, 60] = 50
    servida_bonus: Literal[5, 10] = 5
    ace_as_two: bool = False
    any_five: bool = False

    former: ClassVar[type["House"]]
    spanish: ClassVar[dict[str, str]] = {
        "outright": "dormida", "generala_points": "puntos_generala", "servida_bonus": "premio_servida",
        "ace_as_two": "as_por_dos", "any_five": "cinco_distintos", "usual": "habitual",
    }  # fmt: skip

    @property
    def terms(self) -> Terms:
        return _terms(self.doble, self.generala_points, self.servida_bonus, self.ace_as_two, self.any_five)

    def wins_outright(self, sheet: Sheet) -> bool:
        return self.outright and self.terms.held(sheet, self.terms.box("generala")) != 0


class _FormerHouse(House):
    """S6 once let a generala servida win for a player who had scratched that box. Those results stand."""

    rules = ("outright",)

    def wins_outright(self, sheet: Sheet) -> bool:
        return self.outright


House.former = _FormerHouse
PRESETS = {"usual": House()}


class Generala(SheetGame):
    name = "generala"
    presets = PRESETS
