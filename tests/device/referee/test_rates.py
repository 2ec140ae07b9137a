"""Each rate is needed: its scene is followed with it, and not with that thing never or always so."""

from dataclasses import fields, replace

import pytest

from device.referee.rates import Rates
from device.sim import habits
from tests.bar import L_MISSES, R_AHEAD, Bar, WatchedBar
from tests.rig import acted

NEVER, ALWAYS = 1e-12, 1
THROWN = ["L throws 22346", "R throws 34556"]


def reaching(**changes):
    return lambda table: replace(table, reaches=tuple(replace(one, **changes) for one in table.reaches))


def a_three(bar):
    return next(die for die in bar.top.lots[0] if die.face == "3")


def die_missed(rates):
    bar = Bar(rates=replace(rates, lifted=NEVER)).play(R_AHEAD)
    die, *rest = bar.top.dice
    return bar.see(rest).see([*rest, replace(die, id=999)]).moves == THROWN


def face_misread(rates):
    bar = WatchedBar(rates=rates).play(R_AHEAD)
    return bar.misreads(a_three(bar), "4").moves == THROWN


def arm_missed(rates):
    """A die that no arm brought, with a face that went missing, was only overlooked."""
    bar = WatchedBar(rates=replace(rates, lifted=NEVER))
    bar.top.halves = True
    old = a_three(bar.play(R_AHEAD))
    bar.play("L picks 3").top.lots[0].append(replace(old, y=old.y + old.size, id=999))
    return bar.see().wait(4).moves == THROWN


def arm_misplaced(rates):
    """Only the arm says that a player who was ahead has thrown all five again."""
    bar = WatchedBar("cubilete", seats=(0, 120, 240), rates=rates)
    for seat, face in enumerate("123"):
        bar.by(seat).play(f"L throws {face}; L gathers")
    return bar.by(0).play("L throws 23456; L gathers; L throws 33455").moves[-1] == "L rerolls 33455"


def stop_unseen(rates):
    bar = WatchedBar(rates=rates).play(R_AHEAD + L_MISSES)
    return bar.does(acted(bar.top, "L turns 5"), reaching(dwelt=())).wait(4).moves[-1] == "L turns 5"


def false_roll(rates):
    """A die that rolls back to about where it lay, with the same face, was thrown and not put back."""
    bar = WatchedBar(rates=rates).play(R_AHEAD)
    old = a_three(bar)
    bar.play("L picks 3").top.lots[0].append(replace(old, y=old.y + old.size, id=999))
    return bar.does([bar.top.reach(0, "pour", (old.x, old.y))]).wait(4).moves[-1] == "L keeps 2246 throws 3"


def moved(rates):
    return WatchedBar(rates=rates).play(R_AHEAD + "L slides 22").moves == THROWN


def lifted(rates):
    bar = (
        WatchedBar(rates=replace(rates, die_missed=NEVER)).play(R_AHEAD).with_habit("die lifted and put back")
    )
    return bar.does(habits.fidget(bar.top, 0)).wait(4).moves == THROWN


def at_once(rates):
    return (
        Bar(rates=rates).play(R_AHEAD).unseen("L picks 346; L throws 115").moves[-1]
        == "L keeps 22 throws 115"
    )


def late(rates):
    return Bar(rates=rates).play("L throws 2234; L throws 6").moves == ["L throws 22346"]


def turned_elsewhere(rates):
    bar = Bar(rates=rates).play(R_AHEAD + L_MISSES)
    (old,) = bar.top.take(0, "3")
    return (
        bar.see([*bar.top.dice, replace(old, face="4", y=old.y + 4 * old.size, id=999)]).moves[-1]
        == "L turns 3"
    )


def knocked(rates):
    bar = WatchedBar(rates=rates).play(R_AHEAD)
    return bar.does(acted(bar.top, "L turns 3 2"), reaching(dwelt=())).wait(4).moves == THROWN


def jumbled(rates):
    bar = WatchedBar(rates=rates).play("L throws 22346").with_habit("dice tipped to the next player")
    bar.does(habits.hand_over(bar.top, 0, 1))
    return bar.shown[-1] == "L throws 22346" == bar.shown[-2] and not bar.recorder.follower.histories[0].blind


def idle(rates):
    return WatchedBar(rates=rates).play(R_AHEAD + L_MISSES + "L turns 3 2").game.fouls == 1


def lands_near(rates):
    bar = WatchedBar(rates=rates).play(R_AHEAD).with_habit("die lifted and put back")
    return bar.does(habits.fidget(bar.top, 0)).wait(4).moves == THROWN


def lands_in_place(rates):
    bar = Bar(rates=rates).play(R_AHEAD)
    die = a_three(bar)
    return (
        bar.see([replace(one, face="4", id=999) if one is die else one for one in bar.top.dice]).moves
        == THROWN
    )


@pytest.mark.parametrize("name", [field.name for field in fields(Rates)])
def test_a_rate_is_needed(name):
    scene = globals()[name]
    assert scene(Rates())
    assert not (scene(Rates(**{name: NEVER})) and scene(Rates(**{name: ALWAYS})))
