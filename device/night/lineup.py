"""Who plays next: a championship's next tie, or the winner and the queue, or else the same again."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from device.journal.match import Equipment, Match
from device.night import draw
from device.night.championship import Championship, Tie
from device.night.night import Night
from rules.names import LONGEST_NAME
from rules.rulings import Message, say
from rules.setup import Setup, game_named, house_for


@dataclass(frozen=True)
class Fixture:
    """A match that has not begun."""

    setup: Setup
    equipment: Equipment
    people: tuple[str | None, ...] = field(default=(), compare=False)  # ids by seat, if they are known
    tie: tuple[str, str] | None = field(default=None, compare=False)  # the championship's id, and the tie's
    friendly: bool = field(default=False, compare=False)


def at_the_table(night: Night, match: Match) -> tuple[str, ...]:
    seated = night.seated(match)
    return tuple(seated[seat] for seat in match.game.seated)


def waiting(night: Night, match: Match) -> tuple[str, ...]:
    """The queue, without anyone who is in this match."""
    playing, people = night.people.individuals(*at_the_table(night, match)), night.people
    return tuple(one for one in night.queue if playing.isdisjoint(people.individuals(one)))


def rematch(match: Match) -> Fixture:
    setup = match.setup.rematch(match.game)
    players = tuple(match.renamed.get(name, name)[:LONGEST_NAME].strip() for name in setup.players)
    return Fixture(replace(setup, players=players), match.equipment)


def between(night: Night, like: Fixture, *people: str | None) -> Fixture:
    """A fixture `like` this one, between these people. A seat with no person gets a numbered player."""
    labels = [one and night.people.label(one)[:LONGEST_NAME].strip() for one in people]
    numbers = (name for n in range(1, 2 * len(people) + 1) if (name := f"Player {n}") not in labels)
    names = tuple(label or next(numbers) for label in labels)
    return replace(like, setup=replace(like.setup, players=names), people=people)


def for_a_tie(night: Night, championship: Championship, tie: Tie, match: Match) -> Fixture:
    """A player who stays at the table after `match` keeps his chair."""
    assert tie.pair
    founded, (first, second), seated = championship.founded, tie.pair, night.seated(match)
    swap = night.people.real(first) in seated[1:2] or night.people.real(second) in seated[:1]
    game = game_named(founded.game)
    like = Fixture(
        Setup(game, (), house_for(game, None, founded.rules)), Equipment(founded.dice, founded.sets)
    )
    return between(night, replace(like, tie=(championship.id, tie.id)), *tie.pair[:: -1 if swap else 1])


def next_tie(night: Night, match: Match) -> tuple[Championship, Tie] | None:
    """The tie that begins by itself after this match. None while a queue is using the table."""
    championship, playing = night.championships.get(night.running or ""), night.ties.get(match.key)
    if championship is None or (waiting(night, match) and not playing):
        return None
    individuals = night.people.individuals
    ties = [
        tie
        for tie in championship.open_ties
        if tie.pair and individuals(*tie.pair).isdisjoint(individuals(*night.going_home))
        if match.game.over or not (playing and playing.tie == tie.id)
        if not tie.begun  # that match is to be taken up, and not played afresh
    ]
    players = tuple(frozenset(individuals(*tie.pair or ())) for tie in ties)
    return (
        (championship, ties[_least_tiring(players, frozenset(individuals(*night.seated(match))))])
        if ties
        else None
    )


_least_tiring = lru_cache(maxsize=4)(draw.least_tiring)  # cached, since every snapshot needs it


def following(night: Night, match: Match) -> Fixture:
    """The match after this finished one."""
    if found := next_tie(night, match):
        return for_a_tie(night, *found, match)
    game, seated, queue = match.game, night.seated(match), list(waiting(night, match))
    like = replace(rematch(match), friendly=night.counts(match.key) == "friendly")
    if not queue and night.going_home.isdisjoint(seated):
        people = tuple(seated[seat] for seat in game.next_seats)
        return replace(like, people=people if len(set(people)) == len(people) else ())
    # The queue takes the chairs that are left empty, then those of the losers, lowest score first.
    chairs: dict[int, str | None] = {
        seat: None if seated[seat] in night.going_home else seated[seat] for seat in game.seated
    }
    chairs |= dict.fromkeys(range(len(seated), len(seated) + len(match.setup.players) - len(chairs)))
    empty = [seat for seat in chairs if not chairs[seat]]
    losers = [seat for seat in chairs if chairs[seat] and (seat != game.winner or not game.score[1:])]
    chairs |= dict(zip([*empty, *sorted(losers, key=game.score.__getitem__)], queue, strict=False))
    for seat in [seat for seat in chairs if not chairs[seat]][: max(0, len(chairs) - game.seat_counts[0])]:
        del chairs[seat]
    stays = (
        game.winner is not None
        and game.next_leader is not None
        and chairs.get(game.winner) == seated[game.winner]
    )
    leader = list(chairs).index(game.winner) if stays and game.winner is not None else None
    return between(night, replace(like, setup=replace(like.setup, leader=leader)), *chairs.values())


def next_up(night: Night, match: Match) -> Message | None:
    """Who should get ready. None if the same players go on."""
    found, queue = next_tie(night, match), waiting(night, match)
    if match.game.over and (found or queue or not night.going_home.isdisjoint(night.seated(match))):
        people = tuple(filter(None, following(night, match).people))
    else:
        people = (found and found[1].pair) or queue[:1]
    return naming("next-up", night, people) if people else None


def after_full_time(night: Night, match: Match) -> Message | None:
    """Who has won a championship by this match, or else who is next."""
    tied = night.ties.get(match.key)
    if tied and (championship := night.championships[tied.championship]).champions:
        return naming("champions", night, championship.champions, title=championship.name)
    return next_up(night, match)


def naming(key: str, night: Night, people: tuple[str, ...], **more: Message) -> Message:
    *others, last = map(night.people.label, people)
    return say(key, count=len(people), others=", ".join(others), last=last, **more)
