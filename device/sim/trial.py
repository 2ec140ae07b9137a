"""Lets the referee follow simulated matches, and counts where it parts from the truth."""

from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from random import Random

from device.journal.match import Equipment, Match
from device.match.recorder import Recorder
from device.referee.follower import Habits, Question
from device.sim import matches
from rules.game import Game
from rules.setup import Setup

MISREADS = 0.01
CHEATING = 0.05
_STALL_HANDS = 3  # that go by in a row with no result


def _hands(game: Game) -> list[tuple[object, ...]]:
    return [(result.dice, result.winner) for result in game.results]


def _answer(question: Question, truth: Game) -> int:
    """The side whose story has the true winners; between two that do, the true ball, captain or dice."""

    def truthfulness(side: int) -> tuple[bool, ...]:
        told = question.options[side].game
        hands = list(zip(told.results, truth.results, strict=False))
        winners, ball = all(a.winner == b.winner for a, b in hands), all(a.ball == b.ball for a, b in hands)
        return winners, ball, told.standing.captain == truth.standing.captain, told.dice == truth.dice

    return max((0, 1), key=truthfulness)


def follow(setup: Setup, equipment: Equipment, seed: int, misreads: float = MISREADS) -> Counter[str]:
    """One untidy match. The referee is not told how many sets there are, and its questions are answered.

    A hand is wrong if the record lacks it, or has other dice or another winner for it.
    """
    players = matches.players(setup, equipment, seed, matches.UNTIDY, CHEATING)
    recorder = Recorder.begin(Match("", "", setup, equipment._replace(sets="auto"), league=False), Habits())
    counts, habits, played = Counter[str](), Counter[str](), 0
    earlier: list[Match] = []

    def asks_for_a_nudge() -> bool:
        return recorder.follower.prompt is not None

    for table in matches.still_tables(players.match(), Random(-seed), misreads, asks_for_a_nudge):
        recorder = recorder.following(recorder.follower.tick(table.time).see(table), "")
        while question := recorder.follower.question:
            recorder = recorder.following(recorder.follower.press(_answer(question, players.game)), "")
        if rematch := recorder.rematch:  # one wrong hand can end the referee's match early
            earlier.append(recorder.match)
            match = Match(
                "", "", replace(setup, leader=rematch.leader), recorder.match.equipment, league=False
            )
            recorder = Recorder.begin(match, Habits()).following(recorder.follower.after_rematch(), "")
        counts["tables"] += 1
        if len(players.game.results) > played:
            counts.update(f"habit: {name}" for name in players.table.habits - habits)
            habits, played = players.table.habits.copy(), len(players.game.results)
    truth, records = players.game, [*earlier, recorder.following(recorder.follower.end(), "").match]
    recorded = [hand for record in records for hand in _hands(record.game)]
    differences = SequenceMatcher(None, _hands(truth), recorded, autojunk=False).get_opcodes()
    wrong = sum(max(b - a, d - c) for tag, a, b, c, d in differences if tag != "equal")
    fouls = sum(record.game.fouls for record in records)
    counts["hands"] = len(truth.results)
    counts["wrong"] = wrong or int(truth.score != records[0].game.score)
    counts["fouls"] = truth.fouls
    counts["false fouls"] = max(0, fouls - truth.fouls)
    counts["missed fouls"] = max(0, truth.fouls - fouls)
    counts["questions"] = sum(record.questions for record in records)
    counts["stalls"] = sum((b - a) - (d - c) >= _STALL_HANDS for _, a, b, c, d in differences)
    return counts
