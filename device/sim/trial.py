"""Lets the referee follow simulated matches, and counts where it parts from the truth."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from random import Random
from typing import Any

from device.journal.match import Equipment, Match
from device.match.scorer import Hooks, Scorer
from device.referee.evidence import Ended, Waited
from device.referee.follower import Question
from device.sim import matches
from device.sim.camera import Camera, Errors
from device.sim.film import Studio
from device.sim.players import Players
from rules.game import Game
from rules.setup import Setup
from vision.reading.reader import Reader
from vision.table import DiceKind, StillTable
from vision.tracking.watcher import Watcher

ERRORS = Errors(missed_or_doubtful=1 / 100, misread=1 / 200, wrong_arm=1 / 25)
CHEATING = 0.05
_STALL_HANDS = 3  # the referee has stalled if so many hands in a row get no result

Seeing = Callable[[Players[Any]], Iterator[StillTable | Waited]]


def without_pixels(seed: int, errors: Errors = ERRORS) -> Seeing:
    return lambda players: Camera(Random(-seed), errors).tables(players.match())


def through_pixels(seed: int, kind: DiceKind) -> Seeing:
    """Renders every frame, and has the real reader and watcher see it."""

    def tables(players: Players[Any]) -> Iterator[StillTable | Waited]:
        watcher = Watcher(Reader(kind))
        for frame in Studio(kind, seed).match(players):
            yield watcher.watch(frame.image, frame.time) or Waited(frame.time)

    return tables


def _hands(game: Game) -> list[tuple[object, ...]]:
    return [(result.dice, result.winner) for result in game.results]


def _answer(question: Question, truth: Game) -> int:
    """The answer with the true winners. Ties go to the true results, then turn, then dice."""

    def truthfulness(side: int) -> tuple[bool, ...]:
        told = question.options[side].game
        hands = list(zip(told.results, truth.results, strict=False))
        winners, same = all(a.winner == b.winner for a, b in hands), all(a == b for a, b in hands)
        return winners, same, told.to_move == truth.to_move, told.dice == truth.dice

    return max(range(len(question.options)), key=truthfulness)


def follow(setup: Setup, equipment: Equipment, seed: int, seeing: Seeing | None = None) -> Counter[str]:
    """Follows one untidy match, and counts hands, errors, questions and habits.

    The referee is not told how many sets there are, and its questions are answered truly. A hand is wrong if
    the record lacks it, or has other dice or another winner for it.
    """
    players = matches.players(setup, equipment, seed, matches.UNTIDY, CHEATING)
    records = {"": Match("", "", setup, equipment._replace(sets="auto"), league=False)}

    def keep(_: Match) -> None:
        records[scorer.match.key] = scorer.match  # one wrong hand can end the referee's match early

    scorer = Scorer(records[""], hooks=Hooks(on_change=keep))
    players.table.prompted = lambda: scorer.follower.prompt is not None

    def answer() -> None:
        while question := scorer.follower.question:
            scorer.call(_answer(question, players.game))

    for evidence in (seeing or without_pixels(seed))(players):
        scorer.tick(evidence.time)
        answer()
        if isinstance(evidence, StillTable):
            scorer.see(evidence)
            answer()
    scorer.take(Ended())
    answer()
    counts = _compare(players.game, list(records.values()))
    counts.update({f"habit: {name}": times for name, times in players.table.habits.items()})
    return counts


def _compare(truth: Game, records: list[Match]) -> Counter[str]:
    recorded = [hand for record in records for hand in _hands(record.game)]
    differences = SequenceMatcher(None, _hands(truth), recorded, autojunk=False).get_opcodes()
    wrong = sum(max(b - a, d - c) for tag, a, b, c, d in differences if tag != "equal")
    fouls = sum(record.game.fouls for record in records)
    return Counter(
        {
            "hands": len(truth.results),
            "wrong": wrong or int(truth.score != records[0].game.score or len(records) > 1),
            "fouls": truth.fouls,
            "false fouls": max(0, fouls - truth.fouls),
            "missed fouls": max(0, truth.fouls - fouls),
            "questions": sum(record.questions for record in records),
            "revisions": sum(entry.cause == "revision" for record in records for entry in record.log.entries),
            "stalls": sum((b - a) - (d - c) >= _STALL_HANDS for _, a, b, c, d in differences),
        }
    )
