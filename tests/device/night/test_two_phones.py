"""Random orders from two phones, each of which may be behind the other, or send an order twice."""

from collections import Counter
from random import Random

import pytest

from device.journal.match import Equipment
from device.journal.writer import Journal
from device.match import events
from device.night import league, lineup
from rules.setup import Setup
from tests.evening import night_of
from tests.helpers import NAMES

PEOPLE = NAMES[:7]
ORDERS = 150


def any_order(random, seen):
    """Made from a snapshot that may be out of date."""
    night, pick = seen.night, random.choice
    names = random.sample(PEOPLE, 4)
    setup = Setup.agree("futbol", names[:2], rules=["goals=1"])
    person = pick([*night.people.by_id])
    orders = [
        *[events.Play(f"{pick('12')} throws 11111"), events.Play("set ball 4"), events.Play("1 awarded")] * 4,
        events.Undo(),
        events.NewMatch(setup, Equipment(), random.random() < 0.2, tuple(names[2 : pick((2, 3, 4))])),
        *[events.Wait(pick([person, names[0]]), pick(["first", "last", "last", "out"]))] * 3,
        events.Rename(person, pick([names[0], f"Otro {pick('123')}"])),
        events.Unmerge(person),
        events.Found("Copa", pick(["round-robin", "knock-out"]), tuple(zip(names)), setup, Equipment()),
    ]
    for key in random.sample(sorted(night.entered, key=[*night.entered].index), min(1, len(night.entered))):
        orders += [events.Mark(key, pick(["league", "friendly", "removed"])), events.TakeUp(key)]
    for one in [*night.championships.values()][-2:]:
        tie = pick(one.ties)
        orders += [events.PlayTie(one.id, tie.id), events.Withdraw(one.id, pick(one.entrants))]
        orders += [
            events.AddEntrant(one.id, (names[0],)),
            *(events.TakeBack(one.id, act.act) for act in one.acts[-1:]),
        ]
        if tie.pair:
            orders.append(events.Rule(one.id, tie.id, tie.pair, tie.pair[0], pick([None, (2, 1)])))
    return pick(orders)


def here(snapshot):
    return snapshot.night.people.individuals(
        *lineup.at_the_table(snapshot.night, snapshot.match), *snapshot.night.queue
    )


def check_nobody_is_lost(before, after, order):
    night = after.night
    assert before.night.people.by_id.keys() <= night.people.by_id.keys()
    asked_out = night.people.meant(order.who) if isinstance(order, events.Wait) else None
    waited = night.people.individuals(*lineup.waiting(before.night, before.match))
    assert waited - {asked_out} <= here(after)
    playing = lineup.at_the_table(night, after.match)
    assert len(set(playing)) == len(playing)


def check_no_match_counts_twice(night):
    results = night.results()
    assert len({one.key for one in results}) == len(results)
    assert sum(row.played for row in league.table(results)) == 2 * len(results)
    assert all(len(set(one.people)) == 2 for one in results)
    settled = [tie.result.by for one in night.championships.values() for tie in one.ties if tie.result]
    assert max(Counter(filter(None, settled)).values(), default=1) == 1
    for one in night.championships.values():
        assert len(night.people.individuals(*one.entrants)) == len(one.entrants)


@pytest.mark.parametrize("seed", range(6))
def test_nobody_is_lost_and_no_match_counts_twice(rig, monkeypatch, seed):
    random, session = Random(seed), rig.session
    monkeypatch.setattr("device.journal.writer.Journal.flush", lambda _: None)  # the disk is checked once
    seen, sent = [session.snapshot] * 2, [None, None]
    for number in range(ORDERS):
        phone, before = random.randrange(2), session.snapshot
        if sent[phone] is None or random.random() < 0.9:
            seen[phone] = before if random.random() < 0.7 else seen[phone]
            order = any_order(random, seen[phone])
            sent[phone] = events.Request(
                order, id=str(number), phone=str(phone), unsettle=random.choice((0, 9))
            )
        session.handle(sent[phone])
        check_nobody_is_lost(before, session.snapshot, sent[phone].command)
        check_no_match_counts_twice(session.snapshot.night)
    monkeypatch.undo()
    Journal.flush(rig.journal)
    assert set(night_of(rig).results()) == set(session.snapshot.night.results())
