"""How Futbol Cacho looks on the table, with one set of dice or two."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import cast

from device.referee import costs
from device.referee.change import Change, lateness
from device.referee.customs import Customs
from device.referee.sight import Sight, faces_of
from device.referee.story import Story, as_thrown, lawful
from rules import dice as faces
from rules import moves
from rules.futbol.match import SEATS, Futbol
from rules.game import Game
from rules.rulings import Illegal
from vision.table import Die

_MOST_LAID_OUT_VOLTEOS = 3


def _game(story: Story) -> Futbol:
    return cast(Futbol, story.game)


def _gathered(story: Story, sight: Sight, side: int) -> bool:
    return all(sight.is_gone(one.die) for one in story.hands[side])


def _decided(story: Story, sight: Sight) -> list[Story]:
    """The story once its hand has ended. After a throw that was missed, either may have won it."""
    hand, time = _game(story).hand, sight.table.time
    if not hand.in_play or not (any(hand.dice) or story.blind):
        return [story]
    if story.blind:
        seeing = replace(story, blind=frozenset(), hands=((), ()))
        return lawful(*(seeing.then(time, moves.Award(seat), cost=costs.MISSED_PLAY) for seat in SEATS))
    if hand.complete:
        return lawful(story.then(time, moves.Decide()))
    return lawful(story.then(time, moves.Void(), cost=costs.MISSED_PLAY))


def _cleared_unseen(story: Story, opener: int) -> list[Story]:
    """The loser opens the next hand after a despeje. If he does without one, its die may have been missed."""
    winner = 1 - opener
    if _game(story).may_clear != winner or _game(story).shot:
        return []
    return lawful(
        *(story.then(None, moves.Despeje(winner, pips), cost=costs.MISSED_PLAY) for pips in faces.PIPS)
    )


def _too_late(game: Futbol, move: moves.Move) -> bool:
    """Whether only the end of the hand stands in the way of this move."""
    try:
        game.play(move)
    except Illegal as refusal:
        return refusal.message.key == "hand-over"
    return False


class FutbolCustoms(Customs):
    halves = True
    revisable_hands = 3

    def dice_on(self, game: Game, side: int) -> str | None:
        return game.dice[side]

    def awaits_dice(self, game: Game, side: int) -> bool:
        match = cast(Futbol, game)
        if not match.dice[side]:
            return match.kicked_off
        return match.hand.in_play and (match.may_reroll(side) or match.could_turn_it(side))

    def order(self, game: Game) -> tuple[int, ...]:
        match = cast(Futbol, game)
        captain = match.pitch.captain or 0
        return (
            (1 - captain, captain) if match.hand.in_play and match.hand.complete else (captain, 1 - captain)
        )

    def _one_set(self, story: Story) -> bool:
        return story.one_set if self.sets == "auto" else self.sets == "1"

    def landed(self, story: Story, sight: Sight, side: int, dice: list[Die]) -> Iterator[Story]:
        change = Change.between(story.hands[side], dice, sight)
        if len(dice) == faces.HAND:
            yield from self._first_throw(story, sight, side, dice)
        if len(dice) == 1:
            yield from self._single_die(story, sight, side, dice[0], change)
        if change and change.puts_back:
            yield story.holding(side, change.puts_back)
        elif change:
            yield from self._changes(story, sight, side, change)

    def _first_throw(self, story: Story, sight: Sight, side: int, dice: list[Die]) -> Iterator[Story]:
        game, cost = _game(story), lateness(sight, dice)
        starts = [story]
        if game.hand.in_play and game.dice[side]:
            stood = game.ahead == side == game.before.captain or not game.may_reroll(side)
            cost += 0 if stood or story.blind or not game.hand.complete else costs.GIVING_UP
            starts = _decided(story, sight)
        starts += [told for decided in starts for told in _cleared_unseen(decided, side)]
        for start in starts:
            start = start.or_rematch(sight.table.time, None)
            now = _game(start)
            first = not now.hand.in_play or not any(now.dice)
            early = first and not now.hand.shoot_out and now.pitch.captain == 1 - side
            move = moves.Throw(side, faces.in_order(faces_of(dice)))
            for thrown in lawful(start.then(sight.table.time, move, cost=cost + costs.OUT_OF_TURN * early)):
                if first:
                    yield replace(thrown, hands=((), ())).holding(side, as_thrown(dice))
                else:
                    yield replace(
                        thrown.holding(side, as_thrown(dice)), one_set=_left(start, sight, 1 - side)
                    )

    def _single_die(
        self, story: Story, sight: Sight, side: int, die: Die, change: Change | None
    ) -> Iterator[Story]:
        game, time = _game(story), sight.table.time
        if game.pitch.captain is None or (game.over and not change):
            yield from lawful(story.or_rematch(time, None).then(time, moves.Toss(side, die.face)))
            return
        cost = 0.0
        if game.hand.in_play and side != game.before.captain and game.may_reroll(side):
            # His re-roll, if it fits. With one set it may be the first of the dice that he keeps.
            if not change and self._one_set(story) and die.face in (game.dice[side] or ""):
                return
            cost += costs.GIVING_UP if change else 0
        if change and change.in_place and not change.seen_gone:
            cost += costs.THROWN_INTO_PLACE
        if not story.blind:
            for cleared in lawful(story.then(time, moves.Despeje(side, die.face), cost=cost)):
                yield replace(cleared, hands=((), ()))

    def _changes(self, story: Story, sight: Sight, side: int, change: Change) -> Iterator[Story]:
        game, time, one_set = _game(story), sight.table.time, self._one_set(story)
        decided = game.hand.winner is not None
        clearing_up = not one_set and game.hand.complete and _gathered(story, sight, 1 - side)
        fiddled = story.at(costs.FIDDLING).holding(side, change.void_hand)
        if decided and clearing_up:
            if change.stayed:
                yield fiddled
            story = story.at(costs.AFTER_GATHERING)
        elif not one_set and not decided and _is_rerolling(story, sight, 1 - side, change.landed[0]):
            story = story.then(time, moves.PickUp(1 - side)) or story

        reroll, late = change.reroll(side)
        readings: list[tuple[list[moves.Move], float]] = [
            ([reroll], late + self._reroll_cost(story, side, change)),
            *self._volteos(story, side, change),
        ]
        innocent = lawful(*(story.then(time, *played, cost=cost) for played, cost in readings))
        yield from (after.holding(side, change.hand) for after in innocent)

        if any(after.cost < story.cost + costs.FOUL for after in innocent):
            return
        if not change.could_be_a_foul or not (change.stayed or self._lays_out_others(story, side, change)):
            return
        if clearing_up or any(_too_late(game, played[0]) for played, cost in readings if cost < costs.FOUL):
            yield fiddled
        elif not story.blind:
            for fouled in lawful(story.then(time, change.foul(side, volteos=True), cost=change.foul_cost)):
                yield fouled.holding(side, change.void_hand)

    def _lays_out_others(self, story: Story, side: int, change: Change) -> bool:
        return self._one_set(story) and _game(story).may_reroll(side) and not change.keeps_his_own

    def _reroll_cost(self, story: Story, side: int, change: Change) -> float:
        game = _game(story)
        fresh_five = change.all_five and not (change.laid_out and change.keeps_his_own)
        cost = costs.GIVING_UP if fresh_five and side in story.blind else 0
        if change.stayed and change.turned_over and change.in_place:
            cost += costs.THROWN_INTO_PLACE if change.seen_gone else costs.THROWN_UNSEEN_INTO_PLACE
        if not game.hand.complete:
            return cost + costs.REROLL_BEFORE_THE_OTHER_THREW
        if game.ahead != side:
            return cost
        if side != game.before.captain:
            return cost + costs.REROLL_WHEN_AHEAD
        return cost + (costs.ALL_FIVE_OF_A_WON_HAND if fresh_five else costs.REROLL_OF_A_WON_HAND)

    def _volteos(self, story: Story, side: int, change: Change) -> Iterator[tuple[list[moves.Move], float]]:
        game = _game(story)
        pointless = costs.POINTLESS_VOLTEO * (game.ahead == side)
        if change.stayed and change.turned_over:
            thrown = change.seen_gone and game.may_reroll(side)
            further_off = costs.TURNED_FURTHER_OFF + pointless + costs.CARRIED_OFF_AND_TURNED * thrown
            cost = costs.TURNED_IN_PLACE if change.in_place else further_off
            yield [moves.Volteo(side, one.counts_as) for one in change.picked], cost
        elif (
            change.all_five
            and self._one_set(story)
            and (turned := _turned(game.dice[side] or "", faces_of(change.landed)))
        ):
            played: list[moves.Move] = [moves.Volteo(side, face) for face in turned]
            after = story.then(None, *played)
            wins = after is not None and _game(after).ahead == side and not pointless
            futile = costs.LAID_OUT_FOR_NOTHING + costs.POINTLESS_VOLTEO * game.may_reroll(side)
            cost = costs.LAID_OUT_AGAIN * (len(turned) - 1) + lateness(change.sight, change.landed)
            yield played, cost + (costs.LAID_OUT_TO_WIN if wins else futile)

    def at_rest(self, story: Story, sight: Sight, long_still: bool) -> list[Story]:
        game = _game(story)
        if story.one_set and all(any(one.die.id in sight.showing for one in hand) for hand in story.hands):
            story = replace(story, one_set=False)
        if story.blind:  # a hand that is all back on the table was not thrown after all
            whole = {
                side
                for side, hand in enumerate(story.hands)
                if hand and all(one.die.id in sight.showing for one in hand)
            }
            story = replace(story, blind=story.blind - whole)
        if not game.hand.in_play or story.waiting:
            return [story]
        gathered = all(_gathered(story, sight, side) for side in SEATS)
        may_go_on = not game.hand.complete or any(map(game.may_reroll, game.behind))
        if self._one_set(story):
            ended = (gathered or long_still) and not may_go_on
        else:
            ended = (gathered and (game.hand.complete or bool(story.blind))) or (long_still and not may_go_on)
        # A shoot-out would clear the dice, and with them the chance of a volteo.
        if ended and game.ahead is None and not story.blind and (self._one_set(story) or not gathered):
            ended = False
        return _decided(story, sight) if ended else [story]

    def at_end(self, story: Story, sight: Sight) -> list[Story]:
        return _decided(story, sight) if _game(story).hand.complete else [story]

    def called(self, stories: list[Story], side: int) -> list[Story]:
        def sat_down(story: Story) -> Story | None:
            # Dice that still lie from the last hand do not make the call late, if he has won it.
            return story.then(None, moves.SitDown(side)) or (
                story.then(None, moves.Decide(), moves.SitDown(side))
                if _game(story).ahead is not None
                else None
            )

        if not sat_down(stories[0]):
            stories[0].game.play(moves.SitDown(side))
        return lawful(*map(sat_down, stories))


def _is_rerolling(story: Story, sight: Sight, side: int, landed: Die) -> bool:
    """Whether this side had dice in the cup before `landed` did."""
    game = _game(story)
    picked_up = any(sight.seen_gone_before(one.die, landed) for one in story.hands[side])
    return picked_up and game.may_reroll(side) and not game.hand.in_cup[side]


def _left(story: Story, sight: Sight, side: int) -> bool:
    """Whether this side's dice left the table. For covered ones, the last hand's answer holds."""
    showing = any(one.die.id in sight.showing for one in story.hands[side])
    return not showing and (story.one_set or _gathered(story, sight, side))


def _turned(before: str, after: str) -> tuple[str, ...]:
    """The fewest faces to turn over to get from one hand to the other, if a few will do."""
    for count in range(1, _MOST_LAID_OUT_VOLTEOS + 1):
        for chosen in combinations(before, count):
            rest = faces.without(before, "".join(chosen)) or ""
            if sorted((*rest, *map(faces.opposite, chosen))) == sorted(after) != sorted(before):
                return chosen
    return ()


GESTURES = FutbolCustoms
