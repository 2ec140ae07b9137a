"""How Cubilete looks on the table: one set, which goes round and may land anywhere."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from device.referee import costs
from device.referee.change import Change, lateness
from device.referee.customs import Customs
from device.referee.sight import Sight, faces_of
from device.referee.story import Story, as_thrown, lawful
from rules import dice as faces
from rules import moves
from rules.cubilete.match import Cubilete
from rules.game import Game
from rules.rulings import Illegal
from vision.table import Die

STILL_MY_TURN, I_HAD_STOPPED = 0, 1  # the left button, and the right


def _game(story: Story) -> Cubilete:
    return cast(Cubilete, story.game)


def _throws(story: Story) -> list[moves.Throw | moves.Reroll]:
    return [move for move, _ in story.steps if isinstance(move, moves.Throw | moves.Reroll)]


def _last_tossed(story: Story) -> bool:
    return bool(story.steps) and isinstance(story.steps[-1].move, moves.Toss)


def _tie_gathered_early(game: Cubilete, sight: Sight) -> bool:
    """If an opening die was missed, the throws that break this tie would hide the lack of it."""
    gathered = sum(gone.table == sight.number for gone in sight.departures.values())
    return len(set(game.opening)) < len(game.opening) == gathered and not sight.showing


def _played(story: Story, sight: Sight, move: moves.Move, cost: float = 0) -> list[Story]:
    """A round in which a throw was missed may count or not: that is for the table to say."""
    after = story.then(sight.table.time, move, cost=cost)
    if after is None or not story.blind or len(after.game.results) <= len(story.game.results):
        return lawful(after)
    void = story.then(sight.table.time, moves.Void(), cost=cost)
    if void and isinstance(move, moves.Throw) and _game(after).in_turn:
        void = void.then(sight.table.time, replace(move, seat=_game(void).leader))
    return [replace(one.at(costs.MISSED_PLAY), blind=frozenset()) for one in lawful(after, void)]


class CubileteCustoms(Customs):
    halves = False
    revisable_hands = 1  # a round is many throws, so it brings all the evidence that will come

    def dice_on(self, game: Game, side: int) -> str | None:
        turn = cast(Cubilete, game).turn
        return turn.dice if turn and side == 0 else None

    def awaits_dice(self, game: Game, side: int) -> bool:
        return any(game.dice) and not game.over

    def stakes(self, game: Game) -> object:
        # Nothing on the table says who threw, so a wrong seat would never come to light.
        turn = cast(Cubilete, game).turn
        return game.standing, turn and turn.seat

    def passing_over(self, story: Story) -> Story:
        game = _game(story)
        opening = not any(game.dice) and (game.openers or _last_tossed(story))
        return replace(story, blind=frozenset({0})) if opening else story

    def landed(self, story: Story, sight: Sight, side: int, dice: list[Die]) -> Iterator[Story]:
        change = Change.between(story.hands[0], dice, sight)
        if len(dice) == faces.HAND:
            yield from self._next_turn(story, sight, dice)
        if change and change.puts_back:
            yield story.holding(0, change.puts_back)
        elif change:
            yield from self._same_turn(story, sight, change)
        elif len(dice) == 1:
            story = story.or_rematch(sight.table.time, None)
            if openers := _game(story).openers:
                toss = moves.Toss(openers[len(_game(story).opening)], dice[0].face)
                yield from lawful(story.then(sight.table.time, toss))

    def _next_turn(self, story: Story, sight: Sight, dice: list[Die]) -> Iterator[Story]:
        game = _game(story)
        unfinished = game.opening or 0 < len(game.openers) < len(game.score)
        if unfinished or (story.blind and not any(game.dice)):
            # A die of the opening was missed, so the rest were given to the wrong seats: anyone may lead.
            seeing = replace(story.at(costs.MISSED_PLAY), blind=frozenset())
            for seat in range(len(game.score)):
                for led in lawful(seeing.then(sight.table.time, moves.SetRight(captain=seat))):
                    yield from self._next_turn(led, sight, dice)
            return
        gave_up = game.throws_left and not game.beating and not story.blind
        story = story.at(lateness(sight, dice) + costs.STOPPING_WHEN_BEHIND * bool(gave_up))
        ends_the_game = game.in_turn and game.play(moves.Decide())[0].over
        for start in _played(story, sight, moves.Decide()) if ends_the_game else [story]:
            start = start.or_rematch(sight.table.time, start.game.next_leader)
            throw = moves.Throw(_game(start).up_next, faces.in_order(faces_of(dice)))
            for thrown in _played(start, sight, throw):
                yield replace(thrown, hands=(as_thrown(dice), ()))  # a missed turn stays missed

    def _same_turn(self, story: Story, sight: Sight, change: Change) -> Iterator[Story]:
        game = _game(story)
        if game.turn is None:
            return
        reroll, cost = change.reroll(game.turn.seat)
        if game.beating and change.all_five:
            cost += costs.ALL_FIVE_WHEN_AHEAD
        for thrown in _played(story, sight, reroll, cost):
            yield replace(thrown, hands=(change.hand, ()))
        if change.stayed and change.could_be_a_foul and not game.throws_left and not story.blind:
            for fouled in lawful(
                story.then(
                    sight.table.time, change.foul(game.turn.seat, volteos=False), cost=change.foul_cost
                )
            ):
                yield fouled.holding(0, change.void_hand)

    def at_rest(self, story: Story, sight: Sight, long_still: bool) -> list[Story]:
        game = _game(story)
        if _tie_gathered_early(game, sight):
            story = self.passing_over(story)
        if not game.in_turn or story.waiting:
            return [story]
        gone = [sight.is_gone(one.die) for one in story.hands[0]]
        if game.turn and game.beating and all(gone):
            return _played(story, sight, moves.Stand(game.turn.seat))
        return self.at_end(story, sight) if long_still and not any(gone) else [story]

    def at_end(self, story: Story, sight: Sight) -> list[Story]:
        game = _game(story)
        last = game.in_turn and len(game.round.turns) == len(game.round.order)
        return _played(story, sight, moves.Decide()) if last else [story]

    def called(self, stories: list[Story], side: int) -> list[Story]:
        game, throws = _game(stories[0]), _throws(stories[0])
        shown = throws[-1] if throws else None
        # Five fresh dice were either a new turn or the same one. Each button picks one of the two.
        wanted = moves.Reroll if side == STILL_MY_TURN else moves.Throw
        fresh_five = isinstance(shown, moves.Throw) or (shown is not None and not shown.kept)
        fitting = [
            story
            for story in stories
            if (its := _throws(story)) and its[:-1] == throws[:-1] and isinstance(its[-1], wanted)
        ]
        if fitting and fresh_five and not isinstance(shown, wanted):
            return fitting
        if side == STILL_MY_TURN and isinstance(shown, moves.Reroll):
            return stories
        if side == I_HAD_STOPPED and game.turn and game.in_turn:
            return lawful(stories[0].then(None, moves.Stand(game.turn.seat)))
        raise Illegal("C2", "turn-was-over" if side == STILL_MY_TURN else "no-turn-to-stop")


GESTURES = CubileteCustoms
