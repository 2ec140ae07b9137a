"""The menu's pages for correcting a match: how it stands, one ruling, or a move that was missed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from device.journal.match import Match
from device.match import events
from device.match.last_word import Setting, last_word_of
from device.match.views import Item, Menu, Offered, Outcome, page, pick
from rules import dice as faces
from rules import moves
from rules.game import Contest
from rules.rulings import Message, say
from vision.table import FACES

MOST_AT_ONCE = 21  # more numbers than this are picked by tens first


def whose(match: Match, name: str, then: Callable[[int], Outcome], seats: Iterable[int] = ()) -> Offered:
    """An item that first asks for a player."""
    choice = list(seats) or match.game.seated
    return {
        name: lambda: pick(say(f"menu-{name}"), choice, then, label=lambda seat: say("seat-name", seat=seat))
    }


def set_right(match: Match, last: events.Set | None = None) -> Menu:
    """The page with a row for each thing that can be set. The cursor is on the one that was `last` set."""
    game = match.game
    settings = last_word_of(game.name).settings(game)
    rows = [Item(_row(one), partial(_value, one)) for one in settings]
    offered: Offered = {}
    if isinstance(game, Contest):
        if game.in_play or any(game.dice):
            offered |= whose(match, "give", partial(events.Give, missed=False))
        offered |= whose(match, "give-missed", partial(events.Give, missed=True))
    menu = page("set-right", offered | _missed(match, None))
    at = (n for n, one in enumerate(settings) if last and (one.what, one.seat) == (last.what, last.seat))
    return Menu(menu.title, [*rows, *menu.items], next(at, 0))


def _title(setting: Setting) -> Message:
    return setting.label if setting.seat is None else say("setting-of", what=setting.label, seat=setting.seat)


def _row(setting: Setting) -> Message:
    if setting.seat is None:
        return say("setting-is", what=setting.label, now=setting.name(setting.now))
    return say("setting-count", what=setting.label, now=setting.name(setting.now), seat=setting.seat)


def _value(setting: Setting) -> Outcome:
    """A large number is picked by its tens, and then its units."""

    def among(choices: Sequence[int]) -> Outcome:
        now = (
            next((one for one in choices if one % 10 == (setting.now or 0) % 10), None)
            if many
            else setting.now
        )
        return pick(
            _title(setting), choices, partial(events.Set, setting.what, seat=setting.seat), now, setting.name
        )

    if not (many := len(setting.choices) > MOST_AT_ONCE):
        return among(setting.choices)
    return pick(
        _title(setting),
        setting.choices[::10],
        lambda tens: among(setting.choices[tens : tens + 10]),
        (setting.now or 0) // 10 * 10,
        lambda tens: say("as-is", text=f"{tens}-{tens + 9}"),
    )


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
    return offered | last_word_of(game.name).missed(match, index)
