"""The untidy ways in which people throw, keep, turn and fidget with dice. No habit is a move.

What people do with their other hand, their cups and their drinks is in `company.py`.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from device.sim.tabletop import EDGE, HEIGHT, WIDTH, Moment, Tabletop, middle, on_the_border
from rules.dice import HAND, PIPS, POKER, opposite
from vision.table import Die

ARGUING_S = 3.0  # a cheat leaves his die in view for this long
_MOST_NUDGES = 2
_STRUCK_EDGES = 5.0  # a throw can hit a die that lies this near


def _any_face(table: Tabletop, like: str) -> str:
    return table.rng.choice(PIPS if like in PIPS else POKER)


def side_face(table: Tabletop, face: str) -> str:
    """A face that a die shows when it is tipped onto a side."""
    return table.rng.choice(
        [one for one in (PIPS if face in PIPS else POKER) if one not in (face, opposite(face))]
    )


def throw(table: Tabletop, side: int, faces: str) -> Iterator[Moment]:
    """A throw in which a die may land out of view, or on another. Players nudge dice when prompted."""
    before, first = set(table.by_side[side]), faces[0]
    if len(faces) > 1 and table.habit("die out of view", 0.25):
        yield table.moment(act := table.throwing(side, faces[1:]))
        yield table.moment(table.act(side, "put", left=[table.put(side, first, act.at)]))
    elif len(faces) > 1 and table.habit("stacked die", 0.25):
        act = table.throwing(side, faces[1:])
        under = act.left[-1]
        on_top = replace(
            under,
            x=under.x + 9,
            angle=(under.angle + 40) % 90,
            confidence=0.5,
            sure=False,
            id=next(table.ids),
        )
        table.by_side[side].append(on_top := replace(on_top, face=first))
        yield table.moment(act._replace(left=(*act.left, on_top)))
        yield table.moment(table.act(side, "slide", [on_top], [table.replaced(side, on_top, first, 1)]))
    else:
        yield from _among_others(table, side, faces)
    for _ in range(_MOST_NUDGES):
        if table.prompted() and (dice := [die for die in table.by_side[side] if die not in before]):
            nudged = [table.replaced(side, die, die.face, 0.4) for die in dice]
            yield table.moment(table.act(side, "slide", dice, nudged))


def _among_others(table: Tabletop, side: int, faces: str) -> Iterator[Moment]:
    """A throw that may hit a die that lies there. The die's owner turns it back."""
    lying = [(owner, die) for owner in (0, 1) for die in table.by_side[owner]]
    act, seconds = table.throwing(side, faces), table.rng.uniform(0.8, 1.5)
    near = [(owner, die) for owner, die in lying if dist((die.x, die.y), act.at) < _STRUCK_EDGES * EDGE]
    if act.verb == "slam" or not near or not table.habit("die hit by a throw", 2):
        yield table.moment(act, seconds=seconds)
        return
    owner, die = table.rng.choice(near)
    hit = table.replaced(owner, die, table.rng.choice((die.face, side_face(table, die.face))), 0.7)
    yield table.moment(act._replace(took=(die,), left=(*act.left, hit)), seconds=seconds)
    if hit.face != die.face:
        yield from _turn_to(table, owner, hit, die.face)


def _turn_to(table: Tabletop, side: int, die: Die, face: str) -> Iterator[Moment]:
    yield table.moment(table.act(side, "turn", [die], [table.replaced(side, die, face, 0.15)]))


def pick_up(table: Tabletop, side: int, faces: str | None = None) -> Iterator[Moment]:
    """Picks up these dice, or all of the side's: at times in two goes, or swept into a heap first."""
    faces = "".join(die.face for die in table.by_side[side]) if faces is None else faces
    if len(faces) > 1 and table.habit("two goes", 0.4):
        first = table.rng.randrange(1, len(faces))
        yield from table.pick_up(side, faces[:first])
        yield from table.pick_up(side, faces[first:])
    elif len(faces) > 1 and table.habit("swept into a heap"):
        swept = table.take(side, faces)
        heap = [table.put(side, die.face, middle(swept), spread=0.3) for die in swept]
        yield table.moment(table.act(side, "slide", swept, heap), seconds=0)
        table.by_side[side] = [die for die in table.by_side[side] if die not in heap]
        yield table.moment(table.act(side, "gather", heap), seconds=0.2)
    else:
        yield from table.pick_up(side, faces)


def gather(table: Tabletop, side: int) -> Iterator[Moment]:
    """Gathers this side's dice, at times by another player's hand."""
    acting = table.acting
    if table.by_side[side] and table.habit("gathered by another"):
        table.acting = table.rng.randrange(len(table.seats))
        yield from table.pick_up(side)
        table.acting = acting
    yield from pick_up(table, side)


def _drag_aside(table: Tabletop, side: int, faces: str) -> Iterator[Moment]:
    row, kept = table.spot(side), table.take(side, faces)
    table.by_side[side] += kept
    for n, die in enumerate(kept):
        table.by_side[side].remove(die)
        placed = table.put(side, die.face, (row[0] + n * 1.45 * EDGE, row[1]), spread=0.05, angle=0)
        yield table.moment(table.act(side, "slide", [die], [placed]), seconds=0)


def reroll(table: Tabletop, side: int, kept: str, picked: str, thrown: str) -> Iterator[Moment]:
    if kept and table.habit("kept dice held in the hand", 0.3):
        yield from table.pick_up(side, verb="lift")
        yield from table.throw(side, thrown)
        yield from table.lay_out(side, kept)
        return
    aside = bool(kept) and table.habit("kept dice dragged aside", 1.5)
    first = aside and table.rng.random() < 0.7
    if first:
        yield from _drag_aside(table, side, kept)
    yield from pick_up(table, side, picked)
    if aside and not first:
        yield from _drag_aside(table, side, kept)
    yield from throw(table, side, thrown)


def volteo(table: Tabletop, side: int, face: str) -> Iterator[Moment]:
    if table.habit("volteo in two steps", 2):
        yield from table.turn(side, face, side_face(table, face), seconds=table.rng.uniform(0.1, 0.9))
        yield from _turn_to(table, side, table.by_side[side][-1], opposite(face))
    else:
        yield from table.turn(side, face, opposite(face))


def hand_over(table: Tabletop, side: int, to: int) -> Iterator[Moment]:
    """Passes the dice to another seat: they are gathered, at times after being pushed toward that seat."""
    acting = table.acting
    if len(table.by_side[side]) == HAND and table.habit("dice tipped to the next player", 0.6):
        old, halves, table.halves = table.take(side), table.halves, False
        new = [table.put(side, _any_face(table, die.face), table.before_seat(to, 0.55)) for die in old]
        table.halves = halves
        yield table.moment(table.act(side, "slide", old, new), seconds=0.5)
        table.acting = to
        yield from table.pick_up(side)
    else:
        table.acting = to if table.rng.random() < 0.5 else acting
        yield from pick_up(table, side)
    table.acting = acting


def fidget(table: Tabletop, side: int) -> Iterator[Moment]:
    """Anything that may happen to this side's dice, and to the table, between two moves."""
    rng, anyone = table.rng, table.rng.randrange(len(table.seats))
    if table.by_side[side] and table.habit("hand resting on the dice", 0.3):
        yield table.moment(table.act(side, "cover")._replace(at=middle(table.by_side[side])), seconds=0.3)
    if table.by_side[side] and table.habit("lining up", 0.3):
        yield from table.slide(side)
    if table.by_side[side] and table.habit("die lifted and put back", 0.3):
        die = rng.choice(table.by_side[side])
        table.by_side[side].remove(die)
        yield table.moment(table.act(side, "lift", [die]), seconds=rng.uniform(0.3, 2))
        yield table.moment(table.act(side, "put", left=[table.put(side, die.face, (die.x, die.y), 0.4)]))
    if table.by_side[side] and table.habit("die knocked by a passing hand", 0.2):
        die = rng.choice(table.by_side[side])
        knocked = table.replaced(side, die, side_face(table, die.face), 0.5)
        yield table.moment(table.act(side, "brush", [die], [knocked], seat=anyone), seconds=0.5)
        yield from _turn_to(table, side, knocked, die.face)
    yield from _disturb(table, anyone)


def _disturb(table: Tabletop, seat: int) -> Iterator[Moment]:
    rng = table.rng
    if table.dice and table.habit("table knocked", 0.2):
        table.jolt(rng.uniform(-9, 9), rng.uniform(-9, 9), 8)
        yield table.moment()
    if table.habit("camera bumped", 0.2):
        table.shift = rng.uniform(-14, 14), rng.uniform(-14, 14)
        yield table.moment()
    if table.habit("light or shadow changed", 0.4):
        table.light = rng.uniform(0.55, 1.15)
        table.shadow = on_the_border(table.seats[seat]) if rng.random() < 0.4 else None
        yield table.moment(seconds=0.3)
    if table.habit("things come and go", 0.3):
        place = rng.uniform(0.1, 0.9) * WIDTH, rng.choice((0.01, 0.99)) * HEIGHT
        table.things = (*table.things[-2:], (rng.randrange(10**6), place))
        yield table.moment(table.act(0, "cover", seat=seat)._replace(at=place), seconds=0.3)


def spare_die(table: Tabletop, face: str) -> None:
    """Puts a die in a corner, where it lies all night."""
    x, y = table.rng.choice((0.06, 0.94)) * WIDTH, table.rng.choice((0.1, 0.9)) * HEIGHT
    table.spare.append(Die(face, x, y, EDGE, table.rng.uniform(0, 90), id=next(table.ids)))
