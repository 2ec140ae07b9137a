"""Follows one table through a match: keeps the likely stories, and says which to show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from device.referee import costs
from device.referee.change import stand_ins
from device.referee.customs import Customs
from device.referee.explain import explain
from device.referee.sight import Sight
from device.referee.story import Rematch, Step, Story, lawful
from rules.game import Game
from rules.moves import Move, Throw, Toss
from rules.rulings import Message, say
from vision.table import Die, StillTable

_MOST_STORIES = 10
_PATIENCE_STEPS = 10  # a question that the table plays on past is dropped


@dataclass(frozen=True)
class Habits:
    line: float = 0.5
    stillness_s: float = 15.0


@dataclass(frozen=True)
class Question:
    """Two stories that fit equally well: the left button picks the first, the right the second."""

    options: tuple[Story, Story]
    agreed: int  # how many steps they share


def _shared(a: Sequence[Step], b: Sequence[Step]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((n for n, (x, y) in pairs if x is not y and x.move != y.move), min(len(a), len(b)))


@dataclass(frozen=True)
class Follower:
    customs: Customs
    stillness_s: float
    sight: Sight
    stories: tuple[Story, ...]
    changed_at: float | None = None  # None until a table has been seen
    earlier: "Follower | None" = None  # before the last table, in case that one was misread

    @classmethod
    def begin(
        cls,
        game: Game,
        customs: Customs,
        habits: Habits,
        lying: StillTable | None = None,
        time: float | None = None,
    ) -> "Follower":
        """Takes up a match as it stands, with the dice that were last seen `lying` there.

        `time` is None if the table has not been watched since.
        """
        sight = Sight(StillTable(0, 1, 1), habits.line if customs.halves else None)
        if lying:
            sight = sight.next(replace(lying, dice=lying.dice + lying.hidden, hidden=()))
        unseen = count(-1000, -1)
        hands = []
        for side in (0, 1):
            faces = customs.dice_on(game, side) or ""
            there = [die for die in sight.table.dice if die.sure and sight.side(die.x) == side]
            absent = [Die(face, 0, 0, 1, id=next(unseen)) for face in faces]
            held = stand_ins(there, faces)
            for one in held:
                absent.remove(next(die for die in absent if die.face == one.counts_as))
            hands.append(held + stand_ins(absent, "".join(die.face for die in absent)))
        one_set = any(hand and not any(one.die.id in sight.showing for one in hand) for hand in hands)
        story = Story(game, hands=tuple(hands), one_set=one_set)
        return cls(customs, habits.stillness_s, sight, (story,), time)

    # What there is to show

    @cached_property
    def question(self) -> Question | None:
        best = self.stories[0]
        for rival in self._rivals():
            agreed = _shared(best.steps, rival.steps)
            if self._outcome(rival) != self._outcome(best) and len(best.steps) - agreed < _PATIENCE_STEPS:
                return Question((best, rival), agreed)
        return None

    def _rivals(self) -> list[Story]:
        return [story for story in self.stories[1:] if story.cost < costs.EQUALLY_GOOD]

    def _outcome(self, story: Story) -> object:
        """Two stories do not differ just because one has decided a hand that the other soon will."""
        return self.customs.stakes(self.customs.at_end(story, self.sight)[0].game)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The match so far. While a question is open, only what both answers agree on."""
        question = self.question
        return self.stories[0].steps[: question.agreed if question else None]

    @property
    def prompt(self) -> Message | None:
        """What stands between the dice on the table and a whole throw."""
        best, sight = self.stories[0], self.sight
        waiting = [sight.showing[id_] for id_ in best.waiting if id_ in sight.showing]
        if doubtful := [die for die in waiting if not die.sure]:
            side = "left" if doubtful[0].x < sight.table.width * (sight.line or 0.5) else "right"
            return say("nudge", count=len(doubtful), side=side)
        if waiting:
            return None if best.game.over else say("await-dice", count=len(waiting))
        return say("die-missing") if self._lacks_a_die() else None

    def _lacks_a_die(self) -> bool:
        """Whether a hand that was just moved about has come out of it one short."""
        best, sight = self.stories[0], self.sight
        for side, hand in enumerate(best.hands):
            there = [one.die for one in hand if not sight.is_gone(one.die)]
            moved = any(die in sight.new for die in there)
            if moved and len(there) == len(hand) - 1 and self.customs.awaits_dice(best.game, side):
                return True
        return False

    # What happens

    def see(self, table: StillTable) -> "Follower":
        if self.earlier and (overlooked := self.sight.overlooked(table)):
            last = self.sight.table
            return self.earlier._see(replace(last, dice=last.dice + overlooked))._see(table)
        return self._see(table)

    def _see(self, table: StillTable) -> "Follower":
        sight = self.sight.next(table)
        stories = [told for story in self.stories for told in explain(story, sight, self.customs)]
        strange = not any(a.lies_as(b) for a in table.dice for b in self.sight.table.dice)
        if self.changed_at is None and table.dice and strange:
            # Switched on over strange dice: they are leftovers, unless the play shows otherwise.
            least = min(story.cost for story in stories)
            stories = [
                *self.stories,
                *(story.at(costs.LYING_AT_START - least) for story in stories if not story.waiting),
            ]
        changed = (
            self.changed_at is None
            or sight.new
            or len(sight.departures) != len(self.sight.departures)
            or table.hidden
        )
        return replace(
            self._keep(stories),
            sight=sight,
            changed_at=table.time if changed else self.changed_at,
            earlier=replace(self, earlier=None),
        )

    def tick(self, time: float) -> "Follower":
        if self.changed_at is None or time - self.changed_at < self.stillness_s or self.sight.hidden:
            return self
        stories = [
            told
            for story in self.stories
            for told in self.customs.at_rest(story, self.sight, long_still=True)
        ]
        return replace(self._keep(stories), changed_at=time)

    def end(self) -> "Follower":
        return self._keep(told for story in self.stories for told in self.customs.at_end(story, self.sight))

    def tell(self, move: Move) -> "Follower":
        """A move that no camera sees. Raises `Illegal` if the story on show cannot take it."""
        stories = self.stories
        if isinstance(move, Throw | Toss):
            leader = stories[0].game.next_leader if isinstance(move, Throw) else None
            stories = tuple(story.or_rematch(None, leader) for story in stories)
        stories[0].game.play(move)
        return self._keep(lawful(*(story.then(None, move) for story in stories)))

    def press(self, side: int) -> "Follower":
        """A side button: the answer to the question, or else that side's call."""
        if question := self.question:
            # A third story may be as good as these two, and is then asked about in its turn.
            chosen, other = question.options[side], question.options[1 - side]
            settled = self._outcome(chosen), self._outcome(other)
            tied = [story for story in self._rivals() if self._outcome(story) not in settled]
            return self._keep([replace(chosen, cost=0), *tied])
        return self._keep(self.customs.called(list(self.stories), side))

    def after_rematch(self) -> "Follower":
        """Forgets the match that has ended."""
        start = max(n for n, step in enumerate(self.steps) if isinstance(step.move, Rematch)) + 1
        same = [story for story in self.stories if _shared(story.steps, self.stories[0].steps) >= start]
        stories = tuple(replace(story, steps=story.steps[start:]) for story in same)
        return replace(self, stories=stories, earlier=None)

    def _keep(self, stories: Iterable[Story]) -> "Follower":
        best, *rest = sorted(stories, key=lambda story: story.cost)
        standing, kept = best.game.results[: -self.customs.revisable_hands], dict[object, Story]()
        for story in (best, *rest):
            if story.cost - best.cost > costs.HOPELESS or len(kept) == _MOST_STORIES:
                break
            if story.game.results[: len(standing)] == standing:
                hands = tuple(
                    hand if self.customs.dice_on(story.game, side) else ()
                    for side, hand in enumerate(story.hands)
                )
                tidy = replace(story, hands=hands, cost=story.cost - best.cost)
                kept.setdefault(tidy.future, tidy)
        return replace(self, stories=tuple(kept.values()), earlier=None)
