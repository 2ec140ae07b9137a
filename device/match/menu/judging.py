"""The menu's pages for "judge these dice": the dice as read, fixing a die, and confirming."""

from functools import partial

from device.journal.match import Match
from device.match.judging import Reading
from device.match.views import CANCEL, Item, Menu, Outcome, pick
from rules.dice import HAND
from rules.rulings import Message, say
from vision.table import FACES


def _written(reading: Reading, hand: int) -> Message:
    seat, dice = reading.hands[hand]
    return say(
        "judge-hand",
        seat=seat,
        dice=" ".join(f"{die.face or '_'}{'?' * (bool(die.face) > die.sure)}" for die in dice),
    )


def judge(match: Match, reading: Reading) -> Outcome:
    """Asks for any die that does not show, and then for confirmation."""
    for number, hand in enumerate(reading.hands):
        for place in (place for place, die in enumerate(hand.dice) if not die.face):
            return _face(match, reading, number, place)
    hands = [Item(_written(reading, n), partial(_fix, match, reading, n)) for n in range(len(reading.hands))]
    yes = Item(say("menu-judge-yes"), reading.agreed)
    whose = Item(say("menu-judge-whose"), partial(_whose, match, reading))
    return Menu(say("menu-judge"), [yes, *hands, *[whose] * (len(match.game.seated) > 1), CANCEL])


def _fix(match: Match, reading: Reading, hand: int) -> Outcome:
    dice = reading.hands[hand].dice
    doubted = next((place for place, die in enumerate(dice) if not die.sure), 0)
    return pick(
        say("menu-which-die"),
        range(HAND),
        partial(_face, match, reading, hand),
        doubted,
        lambda place: say("as-is", text=f"{dice[place].face}{'' if dice[place].sure else '?'}"),
    )


def _face(match: Match, reading: Reading, hand: int, place: int) -> Outcome:
    return pick(
        _written(reading, hand),
        FACES[match.equipment.dice],
        lambda face: judge(match, reading.with_die(hand, place, face)),
        reading.hands[hand].dice[place].face,
    )


def _whose(match: Match, reading: Reading) -> Outcome:
    seats = [hand.seat for hand in reading.hands]
    if seats[1:]:
        return judge(match, reading.given_to(*seats[::-1]))
    return pick(
        say("menu-judge-whose"),
        match.game.seated,
        lambda seat: judge(match, reading.given_to(seat)),
        seats[0],
        lambda seat: say("seat-name", seat=seat),
    )
