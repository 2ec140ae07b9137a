import json
from pathlib import Path
from typing import NamedTuple

import pytest

from device.cli.main import main
from device.journal.match import Equipment, Match, Played
from rules.notation import lines
from rules.rulings import Illegal
from rules.setup import Setup

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
NAMES = ("Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gabi", "Hugo", "Inés", "Juan", "Kike", "Lola")


def setup_of(game="futbol", rules="", seats=2):
    return Setup.agree(game, NAMES[:seats], rules=rules.split())


def moves_in(text, game):
    return [lines.parse(line, NAMES, game.kinds) for line in text.split(";") if line.strip()]


def after(game, text):
    """Plays moves in notation, with semicolons between them."""
    for move in moves_in(text, game):
        game, _ = game.play(move)
    return game


def match_after(text, game="futbol", rules="", seats=2):
    """A match with these moves, as one entry, that no session holds."""
    match = Match("key", "2026-03-14T21:00:00", setup_of(game, rules, seats), Equipment(), league=False)
    played = [Played(move, 0) for move in moves_in(text, match.game)]
    return match.rewritten(played, "play") if played else match


def refusal(game, text):
    with pytest.raises(Illegal) as caught:
        after(game, text)
    return caught.value.law, caught.value.message.key


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run_cacho(capsys, *args):
    try:
        status = main([str(arg) for arg in args])
    except SystemExit as stop:
        status = stop.code
    return Ran(status, *capsys.readouterr())
