"""The settings file, validated, and where data lives. settings.toml beside this file explains each key."""

import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct, field, inspect, structs

from device.service.files import faults_in, read_text
from device.text import Words
from rules import house
from rules.names import folded, stored_names
from rules.notation.lines import LONGEST_LINE
from rules.rulings import Message, Refused, say, spelled
from rules.setup import GAMES, house_for

SERVICE_SETTINGS = Path("/etc/cacho/settings.toml")
SERVICE_DATA = Path("/var/lib/cacho")

Pin = Annotated[int, Meta(ge=4, le=27)]  # BCM numbers; 0 to 3 are the I2C buses
Share = Annotated[float, Meta(ge=0, le=1)]
Seconds = Annotated[float, Meta(ge=0, le=86400)]


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Pins(_Section, frozen=True):
    pitch: tuple[Pin, Pin, Pin, Pin, Pin] = (17, 27, 22, 23, 24)
    goals: tuple[Pin, Pin] = (25, 16)
    buzzer: Pin = 12
    buttons: tuple[Pin, Pin, Pin] = (5, 6, 26)


class Display(_Section, frozen=True):
    driver: Literal["ssd1306", "sh1106"] = "ssd1306"
    bus: Annotated[int, Meta(ge=0, le=30)] = 1
    address: Literal[60, 61] = 0x3C
    upside_down: bool = False
    dim_after_s: Seconds = 120
    sleep_after_s: Seconds = 600


class Camera(_Section, frozen=True):
    source: str | Annotated[int, Meta(ge=0, le=999)] = "camera"
    width: Annotated[int, Meta(ge=320, le=4096)] = 1280
    fps: Annotated[int, Meta(ge=5, le=60)] = 15
    mains_hz: Literal[0, 50, 60] = 50
    turn: Literal[0, 90, 180, 270] = 0
    mirror: bool = False
    area: tuple[Share, Share, Share, Share] = (0, 0, 1, 1)
    line: Annotated[float, Meta(ge=0.1, le=0.9)] = 0.5


class Play(_Section, frozen=True):
    game: str = next(iter(GAMES))
    players: tuple[str, ...] = ()
    dice: Literal["usual", "pips", "poker"] = "usual"
    sets: Literal["auto", "1", "2", 1, 2] = "auto"
    stillness_s: Annotated[float, Meta(ge=3, le=600)] = 15
    hints: bool = False


class Web(_Section, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    names: tuple[str, ...] = ()


class Settings(_Section, frozen=True):
    version: Literal[1] = 1
    language: Literal["auto", "es", "en"] = "auto"
    panel: Literal["auto", "real", "mock"] = "auto"
    sound: bool = True
    photos_mb: Annotated[int, Meta(ge=0, le=100_000)] = 500
    play: Play = Play()
    rules: dict[str, dict[str, bool | int | str]] = field(default_factory=dict)
    camera: Camera = Camera()
    display: Display = Display()
    pins: Pins = Pins()
    web: Web = Web()

    def house_rules(self, game: str) -> tuple[str | None, list[str]]:
        """The preset for this game, and the rules that amend it."""
        rules = dict(self.rules.get(game, {}))
        preset = rules.pop("preset", None)
        amendments = [f"{name}={house.as_text(value)}" for name, value in rules.items()]
        return None if preset is None else str(preset), amendments


def data_folder() -> Path:
    if chosen := os.environ.get("CACHO_DATA"):
        return Path(chosen)
    if SERVICE_DATA.is_dir():
        return SERVICE_DATA
    return platformdirs.user_data_path("cacho", appauthor=False)


def users_file() -> Path:
    return platformdirs.user_config_path("cacho", appauthor=False) / "settings.toml"


def file_in_use(given: Path | None) -> Path | None:
    """The given file, else the user's, else the service's."""
    return given or next((usual for usual in (users_file(), SERVICE_SETTINGS) if os.path.exists(usual)), None)  # noqa: PTH110


def load(given: Path | None = None) -> Settings:
    path = file_in_use(given)
    if path is None:
        return Settings()
    text = read_text(path)
    with faults_in(path):
        return parse(text)


def display_in(path: Path | None) -> Display:
    """Reads only [display] from a bad settings file, so that the OLED can show the mistake."""
    with suppress(Refused, ValueError):
        section = re.search(
            r"^\[display\].*?(?=^\[|\Z)", read_text(path or SERVICE_SETTINGS), re.DOTALL | re.MULTILINE
        )
        return parse(section[0]).display if section else Display()
    return Display()


def parse(text: str) -> Settings:
    rows = re.split(r"\r\n|\r|\n", text)
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_LINE and not row.lstrip().startswith("#"):
            raise Refused("at-line", line=number, why=say("line-too-long", most=str(LONGEST_LINE)))
    try:
        settings = _with_games_as_named(msgspec.convert(tomllib.loads("\n".join(rows)), Settings))
        _check(settings)
    except msgspec.ValidationError as error:
        raise _explained(str(error)) from error
    except tomllib.TOMLDecodeError as error:
        raise Refused("bad-toml", why=_toml_fault(str(error), rows)) from error
    except Refused:
        raise
    except (RecursionError, ValueError) as error:
        raise Refused("settings-too-much") from error
    return settings


def _toml_fault(complaint: str, rows: list[str]) -> Message:
    """tomllib gives the fault and its place, in English. The Spanish message gives only the place."""
    place = re.search(r"at line (\d+), column (\d+)", complaint)
    line, column = place.groups() if place else (str(len(rows)), str(len(rows[-1]) + 1))
    return spelled(complaint, Words("es")("toml-place", line=line, column=column))


def _with_games_as_named(settings: Settings) -> Settings:
    """Folds the games' names, so that "Fútbol" means futbol."""
    rules: dict[str, dict[str, bool | int | str]] = {}
    for game, amendments in settings.rules.items():
        rules.setdefault(folded(game), {}).update(amendments)
    play = structs.replace(settings.play, game=folded(settings.play.game))
    return structs.replace(settings, play=play, rules=rules)


def _check(settings: Settings) -> None:
    pins = [*settings.pins.pitch, *settings.pins.goals, settings.pins.buzzer, *settings.pins.buttons]
    if twice := [pin for pin in pins if pins.count(pin) > 1]:
        raise Refused("pin-twice", pin=twice[0])
    left, top, right, bottom = settings.camera.area
    if right - left < 0.1 or bottom - top < 0.1:
        raise Refused("bad-area")
    if settings.play.game not in GAMES:
        raise Refused("bad-setting", name="play.game", valid=", ".join(GAMES))
    for game in settings.rules:
        if game not in GAMES:
            raise Refused("unknown-setting", name=f"rules.{game}", valid=", ".join(GAMES))
    with faults_in("play.players"):
        stored_names(settings.play.players)
    for game in settings.rules:
        with faults_in(f"rules.{game}"):
            house_for(GAMES[game], *settings.house_rules(game))


def _explained(complaint: str) -> Refused:
    """Turns msgspec's complaint into a refusal that names the setting and its valid values."""
    place = re.search(r"at `\$\.([\w.]+)", complaint)
    keys = place[1].split(".") if place else []
    kind: Any = inspect.type_info(Settings)
    for key in keys:
        kind = next(one.type for one in kind.fields if one.name == key)
    if unknown := re.search(r"unknown field `(.*?)`", complaint):
        return Refused(
            "unknown-setting",
            name=".".join([*keys, unknown[1]]),
            valid=", ".join(one.name for one in kind.fields),
        )
    fraction = re.match(r"Expected `int[^`]*`, got `float`", complaint)
    return Refused(
        "setting-not-whole" if fraction else "bad-setting", name=".".join(keys), valid=_valid(kind)
    )


def _valid(kind: Any) -> str:
    match kind:
        case inspect.LiteralType():
            return ", ".join(dict.fromkeys(map(str, kind.values)))
        case inspect.IntType() | inspect.FloatType():
            return f"{kind.ge}-{kind.le}"
        case inspect.BoolType():
            return "true, false"
        case inspect.TupleType():
            return f"[{', '.join(map(_valid, kind.item_types))}]"
        case inspect.VarTupleType():
            return '["...", "..."]'
        case inspect.UnionType():
            return ", ".join(map(_valid, kind.types))
        case inspect.StrType():
            return '"..."'
    return "[...]"
