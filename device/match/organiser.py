"""Turns each order about people, the queue or a championship into facts. Pure, except for draws and ids."""

import random
import secrets
from collections.abc import Sequence

from device.journal import facts
from device.journal.facts import Fact, Waits
from device.journal.match import Match
from device.match import events
from device.match.quoting import joined
from device.match.resolver import Resolver, tidy_label
from device.night import draw, lineup
from device.night.championship import ENTRANTS, Championship, Tie
from device.night.night import Night
from device.night.people import is_numbered, label_of
from rules import house
from rules.names import tidy_names
from rules.rulings import Message, Refused, say

MOST_WAITING = 24
_MOST_NAMED = 4  # a warning names this many of the ties that an order would unsettle


def decide(night: Night, resolver: Resolver, order: events.NightOrder, match: Match | None) -> list[Fact]:
    """The facts that the order adds. `match` is on the board. Facts about new people go to the resolver."""
    playing = lineup.at_the_table(night, match) if match else ()
    match order:
        case events.Wait(who, place):
            return _wait(night, resolver.distinct(tidy_names([who]))[0], place, playing)
        case events.Meet(name, nickname):
            resolver.meet(*tidy_label(name, nickname))
            return []
        case events.Rename(old, new, nickname):
            return _rename(night, resolver.known(old), new, nickname, playing)
        case events.Unmerge(person):
            return _unmerge(night, person)
        case events.Mark(key, counts):
            if key not in night.entered:
                raise Refused("not-in-league")
            return [facts.Marked(key, counts)]
        case events.Found():
            return [_founded(resolver, order)]
        case events.Rest():
            return [facts.Rested()]
    assert isinstance(order, events.OfAChampionship)
    return [_act(_championship(night, order.championship), resolver, order)]


# The queue


def _wait(night: Night, person: str, place: events.Place, playing: Sequence[str]) -> list[Fact]:
    """A player at the table leaves after this match if the place is "out", and otherwise stays."""
    if person in playing:
        return [Waits(person, "home" if place == "out" else "out")]
    if place != "out" and person not in night.queue and len(night.queue) >= MOST_WAITING:
        raise Refused("queue-full", most=MOST_WAITING)
    return [Waits(person, place)]


def joining(night: Night, resolver: Resolver, names: Sequence[str], playing: Sequence[str]) -> list[Fact]:
    """Puts these people at the back of the queue. Anyone who is already waiting keeps his place."""
    new = [one for one in resolver.distinct(tidy_names(names), beside=playing) if one not in night.queue]
    if len(night.queue) + len(new) > MOST_WAITING:
        raise Refused("queue-full", most=MOST_WAITING)
    return [Waits(person, "last") for person in new]


def queue_moved_on(night: Night, before: Match, match: Match) -> list[Fact]:
    """Moves the queue on when `match` takes the board from `before`.

    Players who make way go to the back of the queue, or to its front if a tie or a resumed match displaced
    them. Playing a tie neither costs nor gains a place in the queue.
    """
    sitting, is_a_tie = lineup.at_the_table(night, match), match.key in night.ties
    sat = [Waits(one, "out") for one in sitting if one in night.going_home or not is_a_tie]
    if before.key in night.ties or not lineup.waiting(night, before):
        return [*sat]
    off = [
        one
        for one in lineup.at_the_table(night, before)
        if one not in sitting and one not in night.going_home and not is_numbered(night.people.label(one))
    ]
    if is_a_tie or match.played:
        staying = [
            one for one in lineup.at_the_table(night, before) if one in off or (is_a_tie and one in sitting)
        ]
        return [*sat, *(Waits(one, "first") for one in reversed(staying))]
    return [*sat, *(Waits(one, "last") for one in off)]


def queue_put_back(night: Night, withdrawn: Match, finished: Match) -> list[Fact]:
    """Restores the queue to before the `withdrawn` match, except for whoever has joined or left since."""
    real, back = night.people.real, lineup.at_the_table(night, finished)
    here = {*map(real, night.queue), *lineup.at_the_table(night, withdrawn)} - night.going_home
    was = [one for one in map(real, night.queue_before) if one in here]
    sit_again = [Waits(one, "out") for one in back if one in here and one not in was]
    return [*sit_again, *(Waits(one, "first") for one in reversed(was))]


# People


def _rename(night: Night, person: str, new: str, nickname: str, playing: Sequence[str]) -> list[Fact]:
    """Renaming to another person's name or id merges the two, unless they are plainly two people."""
    people = night.people
    name, nickname = (people.label(new), "") if new in people.by_id else tidy_label(new, nickname)
    other = people.called(label_of(name, nickname))
    if people.by_id[person].members or (other and people.by_id[other].members):
        raise Refused("pair-by-names")
    if other in (None, person):
        return [facts.Called(person, name, nickname)]
    assert other
    names = {"old": people.label(person), "new": people.label(other)}
    rivals = [night.with_people(one).people for one in night.entered.values()]
    if any(
        {person, other} <= people.individuals(*some)
        for some in (*rivals, *(one.entrants for one in night.championships.values()))
    ):
        raise Refused("were-rivals", **names)
    if {person, other} <= people.individuals(*playing, *night.queue):
        raise Refused("both-here", **names)
    return [facts.Merged(person, other)]


def _unmerge(night: Night, person: str) -> list[Fact]:
    one = night.people.by_id.get(person)
    if one is None or not one.into:
        raise Refused("record-changed")
    if night.people.called(label := label_of(one.name, one.nickname)):
        raise Refused("name-taken", name=label)
    return [facts.Merged(person, None)]


# Championships


def _entrants(resolver: Resolver, named: Sequence[Sequence[str]], beside: Sequence[str] = ()) -> list[str]:
    people = iter(resolver.distinct(tidy_names([name for names in named for name in names]), beside))
    return [resolver.entrant([next(people) for _ in names]) for names in named]


def _founded(resolver: Resolver, order: events.Found) -> facts.Founded:
    allowed = ENTRANTS[order.format]
    if len(order.entrants) not in allowed:
        raise Refused("bad-entrants", least=allowed[0], most=allowed[-1])
    entrants, (name,) = _entrants(resolver, order.entrants), tidy_names([order.name])
    if order.by_lot:
        random.shuffle(entrants)
    bracket = draw.seeded(entrants) if order.format == "knock-out" else ()
    about = (
        order.setup.game.name,
        tuple(house.written(order.setup.house)),
        *order.equipment.checked(order.setup.game),
    )
    return facts.Founded(secrets.token_hex(4), name, order.format, tuple(entrants), bracket, *about)


def _championship(night: Night, id_: str) -> Championship:
    if id_ not in night.championships:
        raise Refused("record-changed")
    return night.championships[id_]


def open_tie(night: Night, championship: str, id_: str) -> tuple[Championship, Tie]:
    found = _championship(night, championship)
    if (tie := next((tie for tie in found.open_ties if tie.id == id_), None)) is None:
        raise Refused("tie-not-open")
    return found, tie


def _act(championship: Championship, resolver: Resolver, order: events.OfAChampionship) -> Fact:
    act = championship.id, secrets.token_hex(4)
    if isinstance(order, events.TakeBack):
        if all(one.act != order.act for one in championship.acts):
            raise Refused("record-changed")
        return facts.TakenBack(championship.id, order.act)
    if championship.called_off:
        raise Refused("called-off")
    match order:
        case events.Rule():
            return _ruled(championship, order, act[1])
        case events.Withdraw(_, person) if person in set(championship.entrants) - championship.withdrawn:
            return facts.Withdrew(*act, person)
        case events.AddEntrant(_, names):
            if len(championship.entrants) >= (allowed := ENTRANTS[championship.founded.format])[-1]:
                raise Refused("bad-entrants", least=allowed[0], most=allowed[-1])
            (person,) = _entrants(resolver, [names], championship.entrants)
            return facts.Added(*act, person, _first_rival(championship))
        case events.CallOff():
            return facts.Ended(*act)
    raise Refused("record-changed")


def _ruled(championship: Championship, order: events.Rule, act: str) -> facts.Ruled:
    """The order names both players, so that a late order cannot apply to others who now have this tie."""
    tie = next((one for one in championship.ties if one.id == order.tie), None)
    if tie is None or set(tie.players) != set(order.players) or order.winner not in (None, *order.players):
        raise Refused("record-changed")
    winner, score = order.winner, order.score
    if score:
        winner = None if score[0] == score[1] else order.players[score[1] > score[0]]
        if winner is None and not tie.may_be_drawn:
            raise Refused("no-draws")
    ruled = facts.Ruled(championship.id, act, tie.id, order.players, winner, score)
    if any(
        isinstance(one, facts.Ruled)
        and tie.result
        and one.act == tie.result.by
        and (one.players, one.winner, one.score) == (ruled.players, winner, score)
        for one in championship.acts
    ):
        raise Refused("entered-already")
    return ruled


def _first_rival(championship: Championship) -> str | None:
    """A latecomer's first rival in a knock-out: the lowest seed yet to play with the fewest ties to win."""
    if championship.founded.format != "knock-out" or not championship.bracket:
        return None
    started = {one for tie in championship.ties if tie.result or tie.begun for one in tie.players}
    paths = draw.paths(championship.bracket)
    idle = [one for one in reversed(championship.entrants) if one not in started and one in paths]
    if not idle:
        raise Refused("no-place-left")
    return min(idle, key=lambda one: len(paths[one]))


def replaced_by(night: Night, order: events.NightOrder) -> str | None:
    """The act or match that an order is meant to replace, whose loss therefore needs no warning."""
    if isinstance(order, events.Rule):
        tie = next(one for one in night.championships[order.championship].ties if one.id == order.tie)
        return tie.result.by if tie.result else tie.begun
    return order.act if isinstance(order, events.TakeBack) else None


def check_unsettled(night: Night, later: Night, agreed: int, but: str | None) -> None:
    """Refuses with a question if more ties would lose their results than `agreed`, not counting `but`."""
    lost = [
        named(night, one, tie)
        for id_, one in night.championships.items()
        if later.histories[id_] is not night.histories[id_] or later.championships[id_].played != one.played
        for tie in one.unsettled_in(later.championships[id_])
        if but not in (tie.result and tie.result.by, tie.begun) or but is None
    ]
    if len(lost) > agreed:
        more = [say("as-is", text="…")] if lost[_MOST_NAMED:] else []
        raise Refused("unsettles", count=len(lost), ties=joined([*lost[:_MOST_NAMED], *more]))


def named(night: Night, championship: Championship, tie: Tie) -> Message:
    first, second = (night.people.label(one) if one else "…" for one in tie.players)
    return say("tie-named", title=championship.name, round=tie.round, first=first, second=second)
