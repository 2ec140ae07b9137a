"""A referee over a simulated table, with no pixels. Scripts are as for `tests.rig.acted`."""

from dataclasses import replace
from random import Random

from device.journal.match import Equipment, Match
from device.match.scorer import Scorer
from device.sim.camera import Camera
from device.sim.tabletop import Tabletop
from rules.notation import lines
from tests.helpers import moves_in, setup_of
from tests.rig import acted

GATHER = "L gathers; R gathers;"
R_AHEAD = "L throws 22346; R throws 55346;"
L_MISSES = "L picks 346; L throws 345;"  # a volteo could still save him


class Bar:
    """It sees only still tables, as in a folder of photos."""

    def __init__(self, game="futbol", rules="", opening="", sets="auto", lying="", seed=2, players=None):
        setup = setup_of(game, rules, players or 2 + (game != "futbol"))
        self.top, self.camera, self.shown = Tabletop(Random(seed)), Camera(sees_arms=False), []
        self.scorer = Scorer(Match("", "", setup, Equipment("pips", sets), False))
        self.skip = len(self.tell(opening).scorer.match.played)
        list(acted(self.top, lying))
        self.see()

    def see(self, dice=None, hidden=()):
        self.camera.time += 2
        return self.show(self.camera.look(self.top.dice if dice is None else dice, hidden))

    def show(self, tables):
        for table in tables:
            self.scorer.tick(table.time)
            self.scorer.see(table)
            self.shown += self.moves
        return self

    def play(self, script):
        for moment in acted(self.top, script):
            self.see(moment.dice)
        return self

    def unseen(self, script):
        """Several things done between one still table and the next."""
        list(acted(self.top, script))
        return self.see()

    def wait(self, seconds):
        self.camera.time += seconds
        self.scorer.tick(self.camera.time)
        return self

    def press(self, side):
        self.scorer.call(side)
        return self

    def tell(self, text):
        for move in moves_in(text, self.game):
            self.scorer.tell(move)
        return self

    @property
    def game(self):
        return self.scorer.match.game

    @property
    def moves(self):
        return [lines.write(one.move, "LRCDEF") for one in self.scorer.match.played[self.skip :]]

    @property
    def answers(self):
        """What happened, in each answer to the question."""
        return [answer.args["what"] for answer in self.scorer.asking.answers]

    @property
    def winners(self):
        return [result.winner for result in self.game.results]


class WatchedBar(Bar):
    """It sees the arms too. People throw anywhere, from `seats`, given in degrees round the picture."""

    def __init__(self, game="futbol", seats=None, **options):
        super().__init__(game, **options)
        self.top.seats, self.top.halves = list(seats or (0, 180, 270)), False
        self.camera.sees_arms = True

    def by(self, seat):
        self.top.acting = seat
        return self

    def does(self, moments):
        """And then the table is left alone for long enough that all is reported."""
        self.show(self.camera.tables(moments))
        self.show(self.camera.tables([self.top.moment(seconds=3)]))
        return self.wait(0)

    def play(self, script):
        return self.does(acted(self.top, script))

    def with_habit(self, name):
        """From now on that habit is the only one, and is taken at every chance."""
        self.top.habit = lambda offered, scale=1: offered == name
        return self

    def misreads(self, die, face):
        """For a while, with no arm near, a die that lies there reads otherwise."""
        for dice in (
            self.top.dice,
            *[[replace(die, face=face) if one is die else one for one in self.top.dice]] * 30,
        ):
            self.camera.time += 0.1
            self.show(self.camera.look(dice))
        return self.does([])
