"""What is to be played, from the settings with the flags on top."""

import csv
from typing import Any, cast

from device.cli.console import Console
from device.journal.match import Equipment, Sets
from rules.game import Game
from rules.names import stored_names
from rules.setup import Setup, check_seats, game_named, house_for, tidy_names
from vision.table import DiceKind


def game_and_house(console: Console) -> tuple[type[Game], Any]:
    args = console.args
    game = game_named(args.game or console.settings.play.game)
    preset, rules = (args.preset, []) if args.preset else console.settings.house_rules(game.name)
    return game, house_for(game, preset, [*rules, *args.rule])


def setup_and_equipment(console: Console) -> tuple[Setup, Equipment]:
    args, play = console.args, console.settings.play
    game, house = game_and_house(console)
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
    return Setup(game, (stored_names if args.players is None else tidy_names)(players), house), Equipment(
        dice, sets
    ).checked(game)
