"""`cacho advise`: the best choice in a game with a score sheet."""

from typing import Any

from device.cli.console import Console
from device.cli.what_to_play import game_and_house
from rules import dice
from rules.keeps import HANDS
from rules.moves import Reroll
from rules.rulings import Refused, say
from rules.setup import GAMES, folded
from rules.sheet.boxes import Box
from rules.sheet.match import SheetGame
from rules.sheet.solver import solved
from rules.sheet.turn import Sheet, Terms, Turn


def _points(box: Box, typed: str | None) -> int:
    if typed is None:
        return box.most
    worths = {box.worth(hand) for hand in HANDS}
    valid = [str(points) for points in sorted(worths | {worth + box.bonus for worth in worths if worth})]
    if typed not in valid:
        raise Refused("bad-points", box=box.name, text=typed[:20], valid=", ".join(valid))
    return int(typed)


def _sheet(terms: Terms, filled: list[str]) -> Sheet:
    sheet = terms.blank
    for entry in filter(None, map(folded, ",".join(filled).split(","))):
        name, equals, typed = (part.strip() for part in entry.partition("="))
        box = terms.box(name)
        if terms.held(sheet, box) is not None:
            raise Refused("box-twice", box=box.name)
        sheet = terms.filled(sheet, box, _points(box, typed if equals else None))
    return sheet


def _turn(terms: Terms, typed: str, left: int | None) -> Turn:
    """A turn with `left` throws to go. By default the hand is a first throw, and so de mano."""
    hand = dice.parse(typed, SheetGame.kinds, dice.HAND)
    if left not in (None, *range(terms.throws)):
        raise Refused("bad-throws", valid=", ".join(map(str, range(terms.throws))))
    again = (Reroll(0, hand[:1], hand[1:]),) * (0 if left is None else terms.throws - 1 - left)
    return Turn(0, hand, (Reroll(0, "", hand), *again))


def advise(console: Console) -> int:
    args = console.args
    game, house = game_and_house(console)
    if not issubclass(game, SheetGame):
        valid = ", ".join(name for name, one in GAMES.items() if issubclass(one, SheetGame))
        raise Refused("not-a-sheet", game=say(f"game-{game.name}"), valid=valid)
    terms = house.terms
    sheet = _sheet(terms, args.filled)
    if not args.hand:
        if args.throws is not None:
            raise Refused("throws-without-hand")
        expected = solved(terms).expected(sheet)
        console.out({"expected": round(expected, 6)}, say("sheet-worth", points=f"{expected:.2f}"))
        return 0
    turn = _turn(terms, " ".join(args.hand), args.throws)
    if None not in sheet:
        raise Refused("sheet-full")
    best = solved(terms).best(sheet, turn)
    record: dict[str, Any] = {"expected": round(best.expected, 6)}
    if best.box is None:
        record["keep"] = best.keep
    else:
        record |= {"turn": best.turn} if best.turn else {"box": best.box.name}
    console.out(
        record, say("advised", dice=turn.dice, choice=best.named(game.name), points=f"{best.expected:.2f}")
    )
    return 0
