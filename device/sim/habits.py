"""The untidy ways in which people throw, keep, turn and fidget with dice. None of them is a move."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, dist, sin, tau

from device.sim.tabletop import EDGE, HEIGHT, WIDTH, Cup, Moment, Tabletop, middle, on_the_border
from rules.dice import HAND, PIPS, POKER, opposite
from vision.table import Die

_MOST_NUDGES = 2


def _any_face(table: Tabletop, like: str) -> str:
    return table.rng.choice(PIPS if like in PIPS else POKER)


def side_face(table: Tabletop, face: str) -> str:
    return table.rng.choice(
        [one for one in (PIPS if face in PIPS else POKER) if one not in (face, opposite(face))]
    )


def _put_near(table: Tabletop, side: int, face: str, die: Die, spread: float) -> Die:
    return table.put(side, face, (die.x, die.y), spread)


def throw(table: Tabletop, side: int, faces: str) -> Iterator[Moment]:
    """At times with a die that goes astray, or that knocks another over. A prompt gets a nudge."""
    if cup := table.cups.pop(side, None):
        yield table.reach(side, "hand", cup.at, seconds=0.5)
    before, first, knocked = set(table.lots[side]), faces[0], None
    if len(faces) > 1 and table.habit("die out of view", 0.4):
        yield from table.throw(side, faces[1:])
        spot = middle([die for die in table.lots[side] if die not in before])
        table.put(side, first, spot)
        yield table.reach(side, "hand", spot)
    elif len(faces) > 1 and table.habit("stacked die", 0.4):
        arm = table.throwing(side, faces[1:])
        under = table.lots[side][-1]
        on_top = replace(under, x=under.x + 5, angle=(under.angle + 40) % 90, sure=False, id=next(table.ids))
        table.lots[side].append(replace(on_top, face=_any_face(table, first)))
        yield table.moment(arm._replace(stops=(table.stop(arm.stops[0].at),)))
        table.lots[side].pop()
        _put_near(table, side, first, under, 1)
        yield table.reach(side, "hand", (under.x, under.y))
    else:
        lying = [(owner, die) for owner in (0, 1) for die in table.lots[owner]]
        arm = table.throwing(side, faces)
        if lying and table.habit("die knocked by a throw", 0.4):
            owner, die = min(lying, key=lambda one: dist((one[1].x, one[1].y), arm.stops[0].at))
            table.lots[owner].remove(die)
            knocked = owner, _put_near(table, owner, side_face(table, die.face), die, 0.7), die.face
            arm = arm._replace(gesture="pour", stops=(table.stop(arm.stops[0].at),))
        yield table.moment(arm, seconds=table.rng.uniform(0.6, 1.4))
    if knocked:
        yield from _put_back(table, *knocked)
    for _ in range(_MOST_NUDGES):
        if table.prompted():
            yield from _nudge(table, side, [die for die in table.lots[side] if die not in before])


def _put_back(table: Tabletop, side: int, die: Die, face: str) -> Iterator[Moment]:
    table.lots[side].remove(die)
    _put_near(table, side, face, die, 0.3)
    yield table.reach(side, "hand", (die.x, die.y))


def _nudge(table: Tabletop, side: int, dice: list[Die]) -> Iterator[Moment]:
    for die in dice:
        table.lots[side].remove(die)
        _put_near(table, side, die.face, die, 0.4)
    if dice:
        yield table.reach(side, "hand", middle(dice))


def pick_up(table: Tabletop, side: int, faces: str | None = None) -> Iterator[Moment]:
    """At times in two goes, and at times into a cup that is left standing."""
    faces = "".join(die.face for die in table.lots[side]) if faces is None else faces
    if len(faces) > 1 and table.habit("two goes", 0.4):
        first = table.rng.randrange(1, len(faces))
        yield from table.pick_up(side, faces[:first])
        yield from table.pick_up(side, faces[first:])
        return
    at = table.before_seat(side if table.acting is None else table.acting, 0.8)
    things = [(die.x, die.y) for die in table.dice] + [cup.at for cup in table.cups.values()]
    room = all(dist(at, place) > 5.2 * EDGE for place in things)
    if faces and room and not table.cups and table.habit("dice left in the cup", 1.2):
        taken = table.stop(middle(table.take(side, faces)))
        turns = [tau * n / len(faces) for n in range(len(faces))]
        inside = tuple(
            Die(_any_face(table, face), at[0] + 1.2 * EDGE * cos(turn), at[1] + 1.2 * EDGE * sin(turn), EDGE,
                table.rng.uniform(0, 90), id=next(table.ids))
            for face, turn in zip(faces, turns, strict=True)
        )  # fmt: skip
        table.cups[side] = Cup(at, inside)
        yield table.moment(table.arm(side, "hand", taken, table.stop(at)))
    else:
        yield from table.pick_up(side, faces)


def gather(table: Tabletop, side: int) -> Iterator[Moment]:
    """Anyone may gather anyone's dice."""
    acting = table.acting
    if table.lots[side] and table.habit("gathered by another"):
        table.acting = table.rng.randrange(len(table.seats))
        yield from table.pick_up(side)
        table.acting = acting
    yield from pick_up(table, side)


def _carry_aside(table: Tabletop, side: int, faces: str) -> Iterator[Moment]:
    row, stops = table.spot(side), []
    for die in [next(one for one in table.take(side, face)) for face in faces]:
        table.lots[side].append(die)
    for n, die in enumerate(table.lots[side][-len(faces) :]):
        table.lots[side].remove(die)
        stops.append(table.stop((die.x, die.y)))
        placed = table.put(side, die.face, (row[0] + n * 1.45 * EDGE, row[1]), spread=0.05, angle=0)
        stops.append(table.stop((placed.x, placed.y)))
    yield table.moment(table.arm(side, "hand", *stops), seconds=0.6)


def reroll(table: Tabletop, side: int, kept: str, picked: str, thrown: str) -> Iterator[Moment]:
    if kept and table.habit("kept dice held in the hand", 0.4):
        yield from table.pick_up(side)
        yield from table.throw(side, thrown)
        yield from table.lay_out(side, kept)
        return
    aside = bool(kept) and table.habit("kept dice carried aside")
    first = aside and table.rng.random() < 0.7
    if first:
        yield from _carry_aside(table, side, kept)
    yield from pick_up(table, side, picked)
    if aside and not first:
        yield from _carry_aside(table, side, kept)
    yield from throw(table, side, thrown)


def volteo(table: Tabletop, side: int, face: str) -> Iterator[Moment]:
    if table.habit("volteo in two steps", 2):
        yield from table.turn(side, face, side_face(table, face), seconds=table.rng.uniform(0.4, 1.2))
        yield from _put_back(table, side, table.lots[side][-1], opposite(face))
    else:
        yield from table.turn(side, face, opposite(face))


def hand_over(table: Tabletop, side: int, to: int) -> Iterator[Moment]:
    """The set goes to another seat: gathered, or first tipped toward him."""
    acting = table.acting
    if len(table.lots[side]) == HAND and table.habit("dice tipped to the next player", 0.6):
        old = table.take(side)
        first, at = table.stop(middle(old)), table.before_seat(to, 0.55)
        halves, table.halves = table.halves, False
        for die in old:
            table.put(side, _any_face(table, die.face), at)
        table.halves = halves
        yield table.moment(table.arm(side, "hand", first, table.stop(at)))
        table.acting = to
        yield from table.pick_up(side)
    else:
        table.acting = to if table.rng.random() < 0.5 else acting
        yield from pick_up(table, side)
    table.acting = acting
    if cup := table.cups.pop(side, None):
        yield table.moment(table.arm(side, "hand", table.stop(cup.at), seat=to), seconds=0.5)


def fidget(table: Tabletop, side: int) -> Iterator[Moment]:
    """All that may happen between two moves, to this side's dice and to the table."""
    rng, anyone = table.rng, table.rng.randrange(len(table.seats))
    if table.lots[side] and table.habit("hand or cup resting", 0.3):
        arm = table.arm(side, rng.choice(("hand", "cup")), table.stop(middle(table.lots[side])))
        yield table.moment(arm, stays=True, seconds=2)
        yield table.moment(arm._replace(stops=()))
    if table.lots[side] and table.habit("lining up", 0.3):
        yield from table.slide(side)
    if table.lots[side] and table.habit("die lifted and put back", 0.3):
        die = rng.choice(table.lots[side])
        table.lots[side].remove(die)
        yield table.reach(side, "hand", (die.x, die.y))
        _put_near(table, side, die.face, die, 0.4)
        yield table.reach(side, "hand", (die.x, die.y))
    if table.lots[side] and table.habit("die knocked by a passing hand", 0.2):
        die = rng.choice(table.lots[side])
        (x, y), arm = (die.x, die.y), table.arm(side, "hand", seat=anyone)
        beyond = 1 + 7 * EDGE / dist(arm.entry, (x, y))
        at = arm.entry[0] + (x - arm.entry[0]) * beyond, arm.entry[1] + (y - arm.entry[1]) * beyond
        if 0 < at[0] < WIDTH and 0 < at[1] < HEIGHT:
            table.lots[side].remove(die)
            knocked = _put_near(table, side, side_face(table, die.face), die, 0.5)
            yield table.moment(arm._replace(stops=(table.stop(at),)))
            yield from _put_back(table, side, knocked, die.face)
    yield from _disturb(table, anyone)


def _disturb(table: Tabletop, seat: int) -> Iterator[Moment]:
    rng = table.rng
    if table.dice and table.habit("table knocked", 0.2):
        table.jolt(rng.uniform(-9, 9), rng.uniform(-9, 9), 8)
        yield table.moment()
    if table.habit("camera bumped", 0.2):
        table.shift = rng.uniform(-14, 14), rng.uniform(-14, 14)
        table.jolt()
        yield table.moment()
    if table.habit("light or shadow changed", 0.4):
        table.light = rng.uniform(0.55, 1.15)
        table.shadow = on_the_border(table.seats[seat]) if rng.random() < 0.4 else None
        yield table.moment(seconds=0.3)
    if table.habit("things come and go", 0.3):
        place = rng.uniform(0.1, 0.9) * WIDTH, rng.choice((0.03, 0.97)) * HEIGHT
        table.things = (*table.things[-2:], (rng.randrange(10**6), place))
        yield table.moment(table.arm(0, "hand", table.stop(place), seat=seat))


def spare_die(table: Tabletop, face: str) -> None:
    """One that lies in a corner all night."""
    x, y = table.rng.choice((0.06, 0.94)) * WIDTH, table.rng.choice((0.1, 0.9)) * HEIGHT
    table.spare.append(Die(face, x, y, EDGE, table.rng.uniform(0, 90), id=next(table.ids)))
