"""The menu's pages for correcting a match: how it stands, one ruling, or a move that was missed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal

from device.games import FOLDERS
from device.journal.match import Match
from device.match import events
from device.match.menu.views import Menu, Offered, Outcome, page, pick
from rules import dice as faces
from rules import moves
from rules.game import Contest, put
from rules.rulings import say
from vision.table import FACES

_HIGHEST_SCORE_OFFERED = 20


def whose(match: Match, name: str, then: Callable[[int], Outcome], seats: Iterable[int] = ()) -> Offered:
    """An item that first asks for a player."""
    choice = list(seats) or match.game.seated
    return {
        name: lambda: pick(say(f"menu-{name}"), choice, then, label=lambda seat: say("seat-name", seat=seat))
    }


def set_count(match: Match, name: Literal["score", "volteos"], counts: tuple[int, ...]) -> Offered:
    """An item that sets one player's number among `counts`."""

    def change(seat: int, count: int) -> Outcome:
        changed: dict[str, Any] = {name: put(counts, seat, count)}
        return events.Insert(moves.SetRight(**changed))

    def numbers(seat: int) -> Outcome:
        most = max(_HIGHEST_SCORE_OFFERED, 2 * max(counts))
        return pick(say(f"menu-{name}"), range(most + 1), partial(change, seat), counts[seat])

    return whose(match, name, numbers)


def set_captain(match: Match) -> Offered:
    return whose(match, "captain", lambda seat: events.Insert(moves.SetRight(captain=seat)))


def set_right(match: Match) -> Menu:
    offered: Offered = {}
    if isinstance(match.game, Contest):
        offered |= whose(match, "award", lambda seat: events.Insert(moves.Award(seat)))
    offered |= set_count(match, "score", match.game.score)
    offered |= FOLDERS[match.game.name].corrections.settable(match)
    return page("set-right", offered | _missed(match, None))


def correct(match: Match, index: int) -> Menu:
    hands = match.dice_at(index)

    def which_die(seat: int) -> Outcome:
        return pick(say("menu-which-die"), dict.fromkeys(hands[seat] or ""), partial(really, seat))

    def really(seat: int, old: str) -> Outcome:
        others = (faces.PIPS if old in faces.PIPS else faces.POKER).replace(old, "")
        return pick(say("menu-really", face=old), others, partial(events.CorrectDie, index, seat, old))

    offered: Offered = {}
    if isinstance(match.played[index].move, moves.Foul):
        offered["overrule"] = partial(events.Overrule, index)
    if any(hands):
        offered |= whose(match, "correct-die", which_die, (n for n, hand in enumerate(hands) if hand))
    offered["strike"] = partial(events.Strike, index)
    return page("correct", offered | _missed(match, index))


def _missed(match: Match, index: int | None) -> Offered:
    """Moves to put in before move `index`, or as the latest."""
    game = match.game if index is None else match.after(index)

    def dice(reroll: bool, seat: int, so_far: str = "") -> Outcome:
        if len(so_far) < faces.HAND:
            title = say("menu-dice", dice=" ".join(so_far.ljust(faces.HAND, "_")))
            return pick(title, FACES[match.equipment.dice], lambda face: dice(reroll, seat, so_far + face))
        held, five = game.dice[seat] or "", faces.in_order(so_far)
        move = moves.Reroll.between(seat, held, five) if reroll else moves.Throw(seat, five)
        return events.Insert(move, index)

    offered = whose(match, "missed-throw", partial(dice, False))
    offered |= whose(match, "missed-reroll", partial(dice, True))
    return offered | FOLDERS[game.name].corrections.missed(match, index)
