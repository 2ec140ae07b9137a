"""What the people of a night do and see, through a rig's session."""

from device.journal.match import Equipment
from device.match import events
from device.night import league, lineup
from device.night.night import Night
from rules.setup import Setup


def start(rig, players="Ana Beto", others="", friendly=False, game="futbol", rule="goals=1"):
    setup = Setup.agree(game, players.split(), rules=[rule])
    rig.do(events.NewMatch(setup, Equipment.usual(setup.game), friendly, tuple(others.split())))


def found(rig, form, entrants, name="Copa", by_lot=False, rules="goals=1"):
    """Gives the championship's id. A pair is written Ana+Beto."""
    setup, named = Setup.agree("futbol", "AB", rules=rules.split()), entrants.split()
    rig.do(
        events.Found(name, form, tuple(tuple(one.split("+")) for one in named), setup, Equipment(), by_lot)
    )
    return rig.session.snapshot.night.running


def wins(rig, winner):
    """Begins the next match of Futbol if need be, and ends it."""
    rig.type(f'"{winner}" throws 11111')
    seat = rig.session.match.players.index(winner)
    rig.type(f'set ball {4 - 4 * seat}; "{winner}" awarded')


def night_of(rig):
    """It is the same on the disk."""
    live, stored = rig.session.snapshot.night, Night.stored(rig.journal.archive)
    for part in ("entered", "queue", "going_home", "tonight", "people", "histories", "running"):
        assert getattr(live, part) == getattr(stored, part), part
    return stored


def waiting(rig):
    night = night_of(rig)
    return tuple(map(night.people.label, lineup.waiting(night, rig.session.match)))


def id_of(rig, name):
    return rig.session.snapshot.night.people.called(name)


def points(rig, **which):
    return {row.name: row.points for row in league.table(night_of(rig).results(**which))}


def awaited(rig):
    return rig.session.snapshot.say(rig.session.snapshot.awaited)


def next_up(rig):
    message = lineup.next_up(night_of(rig), rig.session.match)
    return message and rig.session.snapshot.say(message)


def refusal(rig, event):
    rig.do(event)
    assert rig.told[-1]["event"] == "refused"
    return rig.told[-1]["text"]


def from_the_menu(rig, *labels):
    rig.press("H")
    rig.choose(*labels)
