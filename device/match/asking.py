"""Puts the referee's questions, and their answers, into words."""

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
    about: object = None  # identifies the question, whose answers may change as play goes on


def which_happened(question: Question, game: Game, gestures: Gestures) -> Asking:
    """The question that tells tied histories apart. `game` is the last state that they all share."""
    continuations = [
        [
            step.move
            for step in one.steps[question.agreed : one.full_time]
            if not isinstance(step.move, Rematch)
        ]
        for one in question.options
    ]
    asked, *happened = gestures.asking(game, continuations) or (
        say("which-happened"),
        *(_happened(game, one.game, way) for one, way in zip(question.options, continuations, strict=True)),
    )
    answers = (
        say("answer", what=what, outcome=so) for what, so in zip(happened, question.outcomes, strict=True)
    )
    return Asking(asked, tuple(answers), question.agreed)


def _happened(game: Game, later: Game, played: Sequence[Move]) -> Message:
    """What to call these moves in an answer: a hand's winner if there is one, or else the first move."""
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
    """The question that follows play that may have been missed."""
    return Asking(
        say("is-it-right", outcome=gestures.outcome(game)), (say("option-right"), say("option-wrong"))
    )
