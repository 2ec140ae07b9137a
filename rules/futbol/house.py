from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from rules.rulings import Refused


@dataclass(frozen=True, slots=True)
class House:
    goals: Annotated[int, range(100)] = 3
    minutes: Annotated[int, range(601)] = 0
    level: Literal["golden-goal", "draw"] = "golden-goal"
    kickers: bool = True
    despeje: bool = True
    despeje_from: Literal["spot", "next-zone"] = "spot"
    bounce: Literal["free", "midfield"] = "free"
    sit_down: Literal["called", "announced", "always", "off"] = "called"
    volteos: Annotated[int, range(100)] = 3
    free_volteo: bool = False

    spanish: ClassVar[dict[str, str]] = {
        "goals": "goles", "minutes": "minutos",
        "level": "empate", "golden-goal": "gol-de-oro", "draw": "vale",
        "kickers": "sueltos",
        "despeje_from": "despeje_desde", "spot": "lugar", "next-zone": "zona-siguiente",
        "bounce": "rebote", "free": "libre", "midfield": "medio-campo",
        "called": "cantado", "announced": "anunciado", "always": "siempre", "off": "nunca",
        "free_volteo": "volteo_libre",
        "basic": "básico",
    }  # fmt: skip

    def __post_init__(self) -> None:
        if not self.goals and not self.minutes:
            raise Refused("no-limit")


PRESETS = {"oruro": House(), "basic": House(despeje=False, sit_down="off", volteos=0)}
