"""`cacho judge` and `cacho odds`."""

import re
import sys
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from device.cli.console import BAD_INPUT, Console, lines_of
from device.cli.what_to_play import game_and_house
from device.journal.cache import DiskCache
from device.service.files import faults_in, read_text
from rules import dice
from rules.game import Contest, Game
from rules.notation.lines import LONGEST_LINE, quoted
from rules.notation.record import MOST_BYTES
from rules.notation.record import read as read_record
from rules.rulings import Refused, say
from rules.setup import check_seats


def _contest_and_house(console: Console) -> tuple[type[Contest], Any]:
    game, house = game_and_house(console)
    if not issubclass(game, Contest):
        raise Refused("not-a-contest", game=say(f"game-{game.name}"))
    return game, house


def _hands(typed: Sequence[str], game: type[Contest]) -> list[str]:
    """Also regroups hands typed with spaces and no quotes, which arrive as single dice."""
    words = [word for word in typed if word.lower() not in ("v", "vs", "-", "/", "|")]
    if len(words) > dice.HAND and all(re.fullmatch(r"(10|\w)[,;]?", word) for word in words):
        words = [" ".join(words[n : n + dice.HAND]) for n in range(0, len(words), dice.HAND)]
    hands = [dice.parse(word, game.kinds, dice.HAND) for word in words]
    check_seats(game, len(hands))
    return hands


def _verdict(console: Console, game: type[Contest], house: Any, hands: list[str]) -> None:
    verdict = game.judge(house, hands)
    law, reason = verdict.ruling.law, console.words(verdict.ruling.message)
    record = {"winner": verdict.winner, "law": law, "reason": reason, "hands": hands}
    text = verdict.ruling.cited
    if verdict.winner is not None:
        text = say("judge-winner", number=verdict.winner + 1, hand=hands[verdict.winner], why=text)
    console.out(record if verdict.points is None else record | {"points": verdict.points}, text)


def judge(console: Console) -> int:
    game, house = _contest_and_house(console)
    if console.args.hands != ["-"]:
        _verdict(console, game, house, _hands(console.args.hands, game))
        return 0
    status = 0
    for number, raw in enumerate(lines_of(sys.stdin.buffer), 1):
        if words := raw.decode("utf-8-sig", "replace").split():
            try:
                if len(raw.rstrip(b"\r\n")) > LONGEST_LINE:
                    raise Refused("line-too-long", most=str(LONGEST_LINE))
                _verdict(console, game, house, _hands(words, game))
            except Refused as error:
                console.complain(say("at-line", line=number, why=error.message))
                status = BAD_INPUT
    return status


def _as_it_stands(file: Path) -> tuple[Game, tuple[str, ...]]:
    """The game after the last move of a record, and its players."""
    text = read_text(file, MOST_BYTES)
    with faults_in(file):
        read = read_record(text)
        if not read.setup.game.has_odds:
            raise Refused("no-match-odds", game=say(f"game-{read.setup.game.name}"))
    return reduce(lambda game, move: game.play(move)[0], read.moves, read.setup.start()), read.setup.players


def _odds_of_a_match(console: Console) -> int:
    game, players = _as_it_stands(console.args.match)
    if game.over:
        drawn = {"draw": True} if game.winner is None else {}
        console.out({"win": int(game.winner == 0), **drawn}, game.awaited().naming(players))
        return 0
    forecast = game.forecast(DiskCache(console.data))
    found: dict[str, Any] = {"win": round(forecast.win, 6)}
    if forecast.of != "match":
        found["of"] = forecast.of
    if forecast.best:
        seat, move = forecast.best
        found["best"] = move if seat is None else f"{quoted(players[seat])} {move}"
    if forecast.caveat:
        found["note"] = console.words(forecast.caveat)
    chance = say("match-odds", seat=0, of=forecast.of, percent=f"{forecast.win:.2%}")
    said = (console.words(one, players) for one in (chance, forecast.caveat, forecast.advice) if one)
    console.out(found, "\n".join(said))
    return 0


def odds(console: Console) -> int:
    args = console.args
    of_hands = args.pair or args.game or args.preset or args.rule or args.throws is not None
    if bool(args.match) == bool(of_hands):
        raise Refused("odds-of-what")
    if args.match:
        return _odds_of_a_match(console)
    game, house = _contest_and_house(console)
    hands = _hands(args.pair, game)
    if len(hands) != 2:
        raise Refused("bad-player-count", found=len(hands), least=2, most=2)
    advice = game.odds(house, hands[0], hands[1], console.args.throws)
    record: dict[str, Any] = {"win": round(advice.win, 6), "keep": advice.keep}
    text = say(
        "odds",
        first=hands[0],
        second=hands[1],
        percent=f"{advice.win:.2%}",
        keep=advice.keep,
        kept=len(advice.keep),
    )
    lines = [console.words(text)]
    if caveat := game.odds_caveat(house):
        record["note"] = console.words(caveat)
        lines.append(record["note"])
    console.out(record, "\n".join(lines))
    return 0
