"""`cacho judge` and `cacho odds`."""

import re
import sys
from collections.abc import Sequence
from typing import Any

from device.cli.choices import game_and_house
from device.cli.console import BAD_INPUT, Console, lines_of
from rules import dice
from rules.game import Contest
from rules.notation.lines import LONGEST_LINE
from rules.rulings import Refused, say
from rules.setup import check_seats


def _contest_and_house(console: Console) -> tuple[type[Contest], Any]:
    game, house = game_and_house(console)
    if not issubclass(game, Contest):
        raise Refused("not-a-contest", game=say(f"game-{game.name}"))
    return game, house


def _hands(typed: Sequence[str], game: type[Contest]) -> list[str]:
    """Hands that were typed with spaces in them, and not quoted, arrive as single dice."""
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


def odds(console: Console) -> int:
    game, house = _contest_and_house(console)
    hands = _hands(console.args.hands, game)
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
