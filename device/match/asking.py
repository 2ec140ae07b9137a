"""What the table is asked, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from device.referee.follower import Question
from device.referee.gestures import Gestures
from device.referee.history import Rematch
from rules.game import Game
from rules.moves import Despeje, Move, SetRight, Throw, Toss, Void
from rules.rulings import Message, say


class Asking(NamedTuple):
    question: Message
    answers: tuple[Message, ...]  # two or more
    about: object = None  # stays the same while it is one question, though its answers change with the play


def which_happened(question: Question, game: Game, gestures: Gestures) -> Asking:
    """`game` is as all the options agree that it stood."""
    ways_on = [
        [
            step.move
            for step in one.steps[question.agreed : one.full_time]
            if not isinstance(step.move, Rematch)
        ]
        for one in question.options
    ]
    asked, *happened = gestures.asking(game, ways_on) or (
        say("which-happened"),
        *(_happened(game, one.game, way) for one, way in zip(question.options, ways_on, strict=True)),
    )
    answers = (
        say("answer", what=what, outcome=so) for what, so in zip(happened, question.outcomes, strict=True)
    )
    return Asking(asked, tuple(answers), question.agreed)


def _happened(game: Game, later: Game, played: Sequence[Move]) -> Message:
    """The first thing in these moves that tells them apart: best of all, a hand's winner."""
    move, results = next(iter(played), None), later.results[len(game.results) :]
    if results and not isinstance(move, Despeje):
        return say("option-won", seat=results[0].winner)
    if isinstance(move, SetRight) and move.captain is not None:
        return say("leads", seat=move.captain)
    if isinstance(move, Toss) and (first := next((one for one in played if isinstance(one, Throw)), None)):
        return say("leads", seat=first.seat)
    rulings = () if move is None or isinstance(move, Void) else game.play(move)[1]
    return rulings[-1].message if rulings else say("option-undecided")


def is_it_right(game: Game, gestures: Gestures) -> Asking:
    """After play that may have been missed."""
    return Asking(
        say("is-it-right", outcome=gestures.outcome(game)), (say("option-right"), say("option-wrong"))
    )
