"""Works out the moves that the record has after each kind of correction, undo and redo. Pure."""

from dataclasses import replace
from typing import Any, NamedTuple

from device.journal.match import Entry, Match, Moves, Played
from device.match import events, misread
from device.match.asking import Asking
from device.match.last_word import LastWord, last_word_of, spliced
from device.match.quoting import listed, named
from device.match.review import Reviewed
from rules import moves
from rules.dice import HAND, parse
from rules.game import Game, Rulings, put
from rules.moves import Move
from rules.rulings import Message, Refused, say

_HAND_SPAN_MOVES = 16  # more than any one hand takes


class Amended(NamedTuple):
    """A correction that has been worked out, and is not yet applied."""

    played: Moves
    note: Message
    dropped: tuple[Move, ...] = ()  # later moves that no longer fit, and are left out of `played`


def amended(match: Match, command: events.Correction, photo: str | None = None) -> Amended:
    """Raises `Refused` if the correction is impossible. `photo` shows the dice of a `Judge` command."""
    played, note = _amended(match, command, photo)
    if (seat := _whose(match, command)) is not None:
        played = _last_word(match).refitted(match, played, seat)
    misfits = dict(match.misfits(played))
    fitting = tuple(one for n, one in enumerate(played) if n not in misfits)
    note = say("and-dropped", note=note, count=len(misfits)) if misfits else note
    return Amended(fitting, note, tuple(played[n].move for n in misfits))


def whether_to_drop(match: Match, amendment: Amended) -> Asking:
    count = len(amendment.dropped)
    question = say("drop-misfits", count=count, moves=listed(amendment.dropped, match.game.name))
    return Asking(question, (say("option-cancel"), say("option-drop", count=count)), amendment.note)


def applied(match: Match, amendment: Amended, drop: int) -> Match:
    """The corrected match. Refuses with a question unless `drop` is the number of moves that must go."""
    if amendment.dropped and drop != len(amendment.dropped):
        raise Refused("drop-misfits", **whether_to_drop(match, amendment).question.args)
    if [one.move for one in amendment.played] == [one.move for one in match.played]:
        return match
    return match.rewritten(amendment.played, "correction", amendment.note)


def undone(match: Match, note: Message | None = None) -> Match:
    if not match.log.past:
        raise Refused("nothing-to-undo")
    note = note or say("undo", what=_described(match, match.log.done[-1]))
    return match.rewritten(match.log.past[-1], "undo", note)


def redone(match: Match) -> Match:
    if not match.log.future:
        raise Refused("nothing-to-redo")
    return match.rewritten(
        match.log.future[-1], "redo", say("redo", what=_described(match, match.log.undone[-1]))
    )


def _described(match: Match, entry: Entry) -> Message:
    """Describes a correction by its note, and play by its moves and what they decided."""
    if entry.note and (entry.cause == "correction" or not entry.played):
        return entry.note
    moved = listed([one.move for one in entry.played], match.game.name)
    ruled = Reviewed(entry.keep, tuple(ruling for one in entry.played for ruling in one.rulings))
    return say("and-then", first=moved, then=ruled.text) if ruled.kind in ("goal", "hand") else moved


def _last_word(match: Match) -> LastWord:
    return last_word_of(match.game.name)


def _whose(match: Match, command: events.Correction) -> int | None:
    """The seat whose move the command corrects, if there is one."""
    match command:
        case events.Strike(index) | events.Overrule(index):
            return getattr(match.played[index].move, "seat", None)
        case events.Insert(move):
            return getattr(move, "seat", None)
    return command.seat if isinstance(command, events.CorrectDie) else None


def _amended(match: Match, command: events.Correction, photo: str | None) -> tuple[Moves, Message]:
    played, game = match.played, match.game
    if isinstance(command, events.AboutAMove) and not 0 <= command.index < len(played):
        raise Refused("no-such-move")
    match command:
        case events.CorrectDie(_, seat, old, new):
            return misread.corrected(match, command), say("corrected-die", seat=seat, old=old, new=new)
        case events.Overrule(index):
            if not isinstance(foul := played[index].move, moves.Foul):
                raise Refused("not-a-foul")
            allowed = replace(played[index], move=moves.Allow(foul.seat, foul.dice), corrected=True)
            return put(played, index, allowed), say("overruled")
        case events.Strike(index):
            return played[:index] + played[index + 1 :], say(
                "struck", move=named(played[index].move, game.name)
            )
        case events.Insert(moves.SetRight() as move, None):
            return _set_right(match, move)
        case events.Insert(move, index):
            return _inserted(match, index, move), say("entered", move=named(move, game.name))
        case events.Set():
            return _set(match, command)
        case events.Agree():
            return _with(match, len(played), *[moves.Agreed()] * game.unsure), say("agreed")
        case events.Give(seat, missed):
            return _given(match, seat, missed), say("given-missed" if missed else "given", seat=seat)
        case events.Judge():
            return _judged(match, command, photo)


def _with(match: Match, index: int, *entered: Move) -> Moves:
    """The record with these moves put in before move `index`. Raises `Refused` if one is unlawful there."""
    game, elapsed = match.after(index), _elapsed(match, index)
    for move in entered:
        game, _ = game.play(move)
    return spliced(match.played, index, *(Played(move, elapsed, corrected=True) for move in entered))


def _elapsed(match: Match, index: int) -> float:
    return match.played[index].elapsed if index < len(match.played) else match.elapsed


def _inserted(match: Match, index: int | None, move: Move) -> Moves:
    """The record with a missed move put in before move `index`, or at the end."""
    end = len(match.played) if index is None else index
    if not 0 <= end <= len(match.played):
        raise Refused("no-such-move")
    # A sit down is called before the dice land, so it goes back in its hand to where it is lawful.
    places = range(end, max(-1, end - _HAND_SPAN_MOVES), -1) if isinstance(move, moves.SitDown) else []
    place = next((n for n in places if match.after(n).allows(move)), end)
    return _last_word(match).inserted(match, place, Played(move, _elapsed(match, place), corrected=True))


def _set(match: Match, command: events.Set) -> tuple[Moves, Message]:
    """Sets a score, the ball or the like. A value that is already so changes nothing."""
    what, seat, value = command.what, command.seat, command.value
    settings = [one for one in _last_word(match).settings(match.game) if one.what == what]
    setting = next((one for one in settings if one.seat == seat and value in one.choices), None)
    if setting is None:
        raise Refused("record-changed")
    if value == setting.now:
        return match.played, say("so-already")
    now = {one.seat: one.now for one in settings} | {seat: value}
    # Players who have left keep their scores.
    counts = tuple(now.get(n, score) for n, score in enumerate(match.game.score))
    change: dict[str, Any] = {what: value if seat is None else counts}
    return _set_right(match, moves.SetRight(**change))


def _set_right(match: Match, move: moves.SetRight) -> tuple[Moves, Message]:
    """Voids the hand in play first, or its result would be added to what the table has just set."""
    note = say("entered", move=named(move, match.game.name))
    if match.game.in_play and move != moves.SetRight(volteos=move.volteos):
        return _with(match, len(match.played), moves.Void(), move), say("and-void", note=note)
    return _with(match, len(match.played), move), note


def _given(match: Match, seat: int, missed: bool) -> Moves:
    """Awards a hand to this seat. A `missed` hand goes before the hand in play, which continues."""
    game, index = match.game, len(match.played)
    if not missed:
        return _with(match, index, moves.Award(seat, instead=not game.in_play))

    def is_this_hand(then: Game) -> bool:
        return then.in_play and len(then.results) == len(game.results)

    while game.in_play and is_this_hand(match.after(index)):
        index -= 1
    # The throw that began this hand may be what ended the one before.
    return _with(match, index, *[moves.Decide()] * match.after(index).in_play, moves.Award(seat))


def _judged(match: Match, command: events.Judge, photo: str | None) -> tuple[Moves, Message]:
    game, played, rulings = match.game, match.played, Rulings()
    hands = {seat: parse("".join(face for _, face in dice), game.kinds, HAND) for seat, dice in command.hands}
    if not set(hands) <= set(game.seated):
        raise Refused("record-changed")
    seen = {seat: tuple((id_, face) for id_, face in dice if id_) for seat, dice in command.hands}
    for move in _last_word(match).judged(game, hands, command.on_the_board):
        game, more = game.play(move)
        rulings += more
        dice = seen[move.seat] if isinstance(move, moves.Throw | moves.Allow) else ()
        played = played.plus(Played(move, match.elapsed, photo if dice else None, True, dice=dice))
    if rulings:
        verdict = Reviewed(0, tuple(one for one in rulings if one.message.key != "voided"))
        return played, say("judged", what=verdict.text)
    if game.in_play or not game.results:
        return played, say("so-already")
    result = game.results[-1]
    return played, say("judged", what=say("hand-won", seat=result.winner, why=result.ruling.message))
