from dataclasses import dataclass
from typing import Annotated, Literal


@dataclass(frozen=True, slots=True)
class House:
    patas: Annotated[int, range(1, 100)] = 10
    opener_limits: bool = False
    ties: Literal["first-holds", "roll-off"] = "first-holds"


PRESETS = {"cuba": House()}
