"""One match as a log of entries. Score, undo and redo all follow from the log."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rules.chain import Chain, shared
from rules.dice import PIPS, opposite, swapped
from rules.game import Game, Result, put
from rules.house import for_a_new_match
from rules.moves import Allow, Decide, Despeje, Join, Move, Reroll, Score, Stand, Throw, Toss, Volteo
from rules.rulings import Message, Refused, Ruling
from rules.setup import Setup
from vision.table import FACES, DiceKind, StillTable

Cause = Literal["play", "revision", "correction", "undo", "redo"]
Sets = Literal["auto", "1", "2"]
WITHDRAWN = Message("rematch-undone")  # the last entry's note, in a rematch that was begun by accident


class Equipment(NamedTuple):
    dice: DiceKind = "pips"
    sets: Sets = "auto"

    @classmethod
    def usual(cls, game: type[Game]) -> "Equipment":
        return cls("pips" if game.kinds[0] == PIPS else "poker")

    def checked(self, game: type[Game]) -> "Equipment":
        if FACES[self.dice] not in game.kinds:
            raise Refused("wrong-dice", game=game.name)
        return self


@dataclass(frozen=True, slots=True)
class Played:
    move: Move
    elapsed: float  # match time, in seconds
    photo: str | None = None
    corrected: bool = False
    rulings: tuple[Ruling, ...] = ()  # as they were shown at the time
    # The player's dice after the move: each die's id in the photograph, and the face that it counts as.
    dice: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """Keeps the first `keep` moves and puts `played` after them. The replaced moves stay in the log."""

    cause: Cause
    elapsed: float
    keep: int
    played: tuple[Played, ...]
    note: Message | None = None


Moves = Sequence[Played]


@dataclass(frozen=True, slots=True)
class Log:
    entries: Chain[Entry] = Chain()
    played: Chain[Played] = Chain()
    past: Chain[Chain[Played]] = Chain()  # the moves that each undo would go back to
    future: Chain[Chain[Played]] = Chain()  # the moves that each redo would go forward to
    done: Chain[Entry] = Chain()  # the entries that undo would take back, one for each of `past`
    undone: Chain[Entry] = Chain()
    earlier: "Log | None" = field(default=None, repr=False, compare=False)  # the log before its last entry

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Log":
        log = cls()
        for entry in entries:
            log = log.plus(entry)
        return log

    @property
    def ends_in_a_correction(self) -> bool:
        return bool(self.done) and self.done[-1].cause == "correction"

    def plus(self, entry: Entry) -> "Log":
        entries, past, done = self.entries.plus(entry), self.past, self.done
        if entry.cause == "undo":
            future, undone = self.future.plus(self.played), self.undone.plus(done[-1])
            return Log(entries, past[-1], past[:-1], future, done[:-1], undone, self)
        left, doing = (-1, self.undone[-1]) if entry.cause == "redo" else (0, entry)
        played, future, undone = (
            self.played[: entry.keep] + entry.played,
            self.future[:left],
            self.undone[:left],
        )
        return Log(entries, played, past.plus(self.played), future, done.plus(doing), undone, self)


@dataclass(frozen=True)
class Match:
    key: str
    started: str  # local time, ISO 8601; only ever shown, since a Pi's clock may be wrong
    setup: Setup
    equipment: Equipment
    league: bool  # played at the table, and not followed from a film
    asked: str = ""  # what the settings and flags asked for when the match began
    log: Log = Log()
    states: Chain[Game] = Chain()  # the game after each move, as far as it has been worked out
    elapsed: float = 0
    paused: bool = False
    questions: int = 0
    lying: StillTable | None = None  # the last table seen, by which a restart recognises the dice
    # From entered names to present names; not stored.
    renamed: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def new(cls, setup: Setup, equipment: Equipment, league: bool, asked: str = "") -> "Match":
        started = datetime.now().isoformat(timespec="seconds")
        setup = replace(setup, house=for_a_new_match(setup.house))  # a rematch may inherit a former law
        return cls(secrets.token_hex(8), started, setup, equipment, league, asked)

    @property
    def game(self) -> Game:
        return self.after(len(self.played))

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(self.renamed.get(name, name) for name in self.entered_names)

    @cached_property
    def entered_names(self) -> tuple[str, ...]:
        """The names in the record, by seat: those who began the match, then those who joined."""
        if len(self.states) == len(self.played):
            return self.setup.players + self.game.newcomers
        return self.setup.players + tuple(one.move.name for one in self.played if isinstance(one.move, Join))

    @property
    def played(self) -> Chain[Played]:
        return self.log.played

    @cached_property
    def _all_states(self) -> Chain[Game]:
        """Raises `Refused` for a stored match that today's laws no longer allow."""
        states = self.states
        for one in self.played[len(states) :]:
            states = states.plus((states[-1] if states else self.setup.start()).play(one.move)[0])
        return states

    def after(self, count: int) -> Game:
        return self._all_states[count - 1] if count else self.setup.start()

    @cached_property
    def fits_the_laws(self) -> bool:
        """False for a stored match whose moves today's laws refuse."""
        try:
            return len(self._all_states) == len(self.played)
        except Refused:
            return False

    def as_of(self, entries: int) -> "Match":
        """The match as it stood when its log had so many entries."""
        log = self.log
        while log.earlier and len(log.entries) > entries:
            log = log.earlier
        return replace(self, log=log, states=self.states[: self.shared_with(log.played)])

    def dice_at(self, index: int) -> tuple[str | None, ...]:
        """The dice that move `index` was about, by seat, even if it ended in a tie that cleared them."""
        move, before, after = self.played[index].move, self.after(index), self.after(index + 1)
        if isinstance(move, Toss | Despeje):
            return put((None,) * len(after.dice), move.seat, move.face)
        if any(after.dice):
            return after.dice
        match move:
            case Throw() | Reroll() | Allow():
                return put(before.dice, move.seat, move.dice)
            case Volteo(seat, face):
                return put(before.dice, seat, swapped(before.dice[seat] or "", face, opposite(face)))
        return before.dice if isinstance(move, Decide | Stand | Score) else after.dice

    def shared_with(self, played: Moves) -> int:
        """How many moves, from the first, are the same in this match and in `played`."""
        return shared(self.played, played, lambda a, b: a.move == b.move)

    def misfits(self, played: Moves) -> list[tuple[int, Refused]]:
        """The moves that the laws refuse, each judged as if the refused moves before it were dropped."""
        keep = self.shared_with(played)
        game, found = self.after(keep), []
        for n, one in enumerate(played[keep:], keep):
            try:
                game, _ = game.play(one.move)
            except Refused as refusal:
                found.append((n, refusal))
        return found

    def rewritten(self, played: Moves, cause: Cause, note: Message | None = None) -> "Match":
        """The match with these moves, ruled on again from the first that differs. May raise `Refused`."""
        keep = self.shared_with(played)
        game, states, tail = self.after(keep), [], []
        for one in played[keep:]:
            game, rulings = game.play(one.move)
            states.append(game)
            tail.append(replace(one, rulings=rulings))
        log = self.log.plus(Entry(cause, self.elapsed, keep, tuple(tail), note))
        return replace(self, log=log, states=self._all_states[:keep] + states)

    def replayed(self) -> "Match":
        """The match with all its states worked out, as a stored match needs before play goes on."""
        return replace(self, states=self._all_states)

    def summary(self) -> dict[str, Any]:
        hands = [hand_summary(result) for result in self.game.results]
        return self.outline() | {"players": list(self.players), "hands": hands}

    def outline(self) -> dict[str, Any]:
        """The summary as it is stored: with only the number of its hands, and the names as entered."""
        game = self.game
        return {
            "game": game.name,
            "players": list(self.entered_names),
            "score": list(game.score),
            **game.position,
            "hands": len(game.results),
            "fouls": game.fouls,
            "questions": self.questions,
            "unsure": game.unsure,
            "over": game.over,
            "winner": game.winner,
        }


def hand_summary(result: Result) -> dict[str, Any]:
    return {"dice": list(result.dice), "winner": result.winner}
