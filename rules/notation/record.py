"""A whole match: the version, the headers, then a move a line."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from rules import house
from rules.moves import Join, Move
from rules.names import stored_names
from rules.notation import lines, words
from rules.rulings import Refused, say
from rules.setup import Setup, check_seats, folded, game_named, house_for

VERSION = 1
MOST_BYTES = 8 * 10**6  # about 100,000 hands


@dataclass(frozen=True)
class Record:
    setup: Setup
    moves: tuple[Move, ...]
    date: tuple[int, str] | None = field(default=None, compare=False)  # the header's line number and text


def write(setup: Setup, moves: Iterable[Move | str], date: str | None = None, spanish: bool = False) -> str:
    """Every house rule is spelled out, so that the record outlives a change of defaults.

    Text among the moves becomes a comment.
    """
    head = {
        "game": setup.game.name,
        "players": ", ".join(map(lines.quoted, setup.players)),
        "rules": " ".join(house.written(setup.house, spanish)),
        "leader": None if setup.leader is None else lines.quoted(setup.players[setup.leader]),
        "date": date,
    }
    rows = [f"{words.written(name, spanish)}: {text}" for name, text in head.items() if text]
    moves = list(moves)
    players = setup.players + tuple(move.name for move in moves if isinstance(move, Join))
    body = [f"# {move}" if isinstance(move, str) else lines.write(move, players, spanish) for move in moves]
    return "\n".join([f"cacho {VERSION}", *rows, "", *body]) + "\n"


@contextmanager
def _at_line(number: int, players: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise Refused("at-line", line=number, why=error.cited.naming(players)) from error


def read(text: str) -> Record:
    """Referees every move, so that a fault is reported with its line and its law."""
    rows = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.lstrip()[:1] not in ("", "#"):
            rows.append((number, line))
    first = rows[0][1][: lines.LONGEST_LINE] if rows else ""
    version = re.fullmatch(r"cacho (\d{1,6})", folded(" ".join(lines.tokens(first))))
    if not version:
        raise Refused("not-notation", version=VERSION)
    if int(version[1]) != VERSION:
        raise Refused(
            "at-line", line=rows[0][0], why=say("newer-notation", found=int(version[1]), version=VERSION)
        )

    headers: dict[str, tuple[int, str]] = {}
    body = rows[1:]
    while (
        body and ":" in body[0][1] and (name := words.header(body[0][1][: lines.LONGEST_LINE].split(":")[0]))
    ):
        number, line = body.pop(0)
        if name in headers:
            raise Refused("at-line", line=number, why=say("header-twice", name=words.quoting(name)))
        with _at_line(number, ()):
            lines.tokens(line)
        headers[name] = number, line.split(":", 1)[1]
    setup = _setup(headers, rows[0][0])

    game, moves = setup.start(), []
    for number, line in body:
        players = setup.players + game.newcomers
        with _at_line(number, players):
            if move := lines.read(line, players, game.kinds):
                game, _ = game.play(move)
                moves.append(move)
    date = (headers["date"][0], " ".join(lines.tokens(headers["date"][1]))) if "date" in headers else None
    return Record(setup, tuple(moves), date)


def _setup(headers: dict[str, tuple[int, str]], first_line: int) -> Setup:
    def text_of(name: str) -> str:
        return " ".join(lines.tokens(headers[name][1])) if name in headers else ""

    def at(name: str) -> AbstractContextManager[None]:
        return _at_line(headers[name][0] if name in headers else first_line, ())

    for needed in ("game", "players"):
        if needed not in headers:
            raise Refused("at-line", line=first_line, why=say("header-missing", name=words.quoting(needed)))
    with at("game"):
        game = game_named(text_of("game"))
    with at("players"):
        listed = re.sub(r'("[^"]*")|\s#.*', r"\1", headers["players"][1]).strip()
        names = next(csv.reader([listed[: csv.field_size_limit()]], skipinitialspace=True), [])
        check_seats(game, len(names))
        players = stored_names(names)
    with at("preset"):
        preset = house_for(game, text_of("preset"))
    with at("rules"):
        rules = re.sub(r"\s*=\s*", "=", text_of("rules")).replace(",", " ").split()
        agreed = house.as_recorded(house.amended(preset, rules), rules)
    with at("leader"):
        leader = lines.seat_of(text_of("leader"), players) if "leader" in headers else None
        if leader is None and "leader" in headers:
            raise Refused("unknown-player", name=text_of("leader"), valid=", ".join(players))
    return Setup(game, players, agreed, leader)
