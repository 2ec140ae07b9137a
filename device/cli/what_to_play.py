"""Decides what to play. Flags override the last match, which overrides the settings."""

import csv
from contextlib import suppress
from typing import Any, NamedTuple, cast

from device.cli.console import Console
from device.journal.match import Equipment, Sets
from device.night.lineup import Fixture
from rules.game import Game
from rules.names import stored_names
from rules.rulings import Refused
from rules.setup import Setup, check_seats, game_named, house_for, tidy_names
from vision.table import DiceKind


class Overrides(NamedTuple):
    """Which parts of a match's setup were asked for, and so are not carried over from the last match."""

    game: bool
    players: bool
    house: bool
    dice: bool
    sets: bool

    @classmethod
    def by_flags(cls, console: Console) -> "Overrides":
        args = console.args
        given = args.game, args.players is not None, args.preset or args.rule, args.dice, args.sets
        return cls(*map(bool, given))


def game_and_house(console: Console, usual: str | None = None) -> tuple[type[Game], Any]:
    args = console.args
    game = game_named(args.game or usual or console.settings.play.game)
    preset, rules = (args.preset, []) if args.preset else console.settings.house_rules(game.name)
    return game, house_for(game, preset, [*rules, *args.rule])


def setup_and_equipment(console: Console, usual: str | None = None) -> Fixture:
    """The match that the flags and settings alone describe. `usual` is the game if no flag names one."""
    args, play = console.args, console.settings.play
    game, house = game_and_house(console, usual)
    same_game = game.name == play.game
    players = list(play.players) if same_game or len(play.players) in game.seat_counts else []
    if args.players is not None:
        players = next(csv.reader([" ".join(args.players.splitlines())], skipinitialspace=True)) or [""]
    players = players or [console.words("player-number", number=n) for n in (1, 2)]
    check_seats(game, len(players))
    dice: DiceKind = args.dice or (
        play.dice if play.dice != "usual" and same_game else Equipment.usual(game).dice
    )
    sets = cast(Sets, args.sets or str(play.sets))
    names = stored_names(players) if args.players is None else tidy_names(players)
    return Fixture(Setup(game, names, house), Equipment(dice, sets).checked(game))


def fixture_for(console: Console, last: Fixture, edited: frozenset[str] = frozenset()) -> Fixture:
    """The `last` fixture, changed as the flags and the `edited` settings ask.

    If they do not suit its game, the game changes to the one in the settings.
    """
    flags = Overrides.by_flags(console)
    asked = Overrides(*(flag or name in edited for name, flag in flags._asdict().items()))
    fresh = None
    if not asked.game:
        with suppress(Refused):
            fresh = setup_and_equipment(console, last.setup.game.name)
    fresh = fresh or setup_and_equipment(console)
    setup, equipment = fresh.setup, fresh.equipment
    other_game = setup.game is not last.setup.game
    stay = last.setup.players[: setup.game.seat_counts[-1]]
    players = setup.players if asked.players or len(stay) not in setup.game.seat_counts else stay
    house = setup.house if asked.house or other_game else last.setup.house
    leader = last.setup.leader if players == last.setup.players and not other_game else None
    dice = (equipment if asked.dice or other_game else last.equipment).dice
    sets = (equipment if asked.sets or other_game else last.equipment).sets
    return Fixture(Setup(setup.game, players, house, leader), Equipment(dice, sets))
