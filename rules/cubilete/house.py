from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal


@dataclass(frozen=True, slots=True)
class House:
    patas: Annotated[int, range(1, 100)] = 10
    opener_limits: bool = False
    ties: Literal["first-holds", "roll-off"] = "first-holds"

    spanish: ClassVar[dict[str, str]] = {
        "opener_limits": "limita_el_que_sale",
        "ties": "empates", "first-holds": "manda-el-primero", "roll-off": "desempate",
    }  # fmt: skip


PRESETS = {"cuba": House()}
