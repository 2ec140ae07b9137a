"""A referee over a simulated table, with no pixels. Scripts are as for `tests.rig.acted`."""

from dataclasses import replace
from random import Random

from device.journal.match import Equipment, Match
from device.match.recorder import Recorder
from device.referee.follower import Preferences
from device.referee.rates import Rates
from device.sim.camera import Camera
from device.sim.tabletop import HEIGHT, WIDTH, Tabletop
from rules.notation import lines
from tests.helpers import moves_in, setup_of
from tests.rig import acted
from vision.table import Region, StillTable

GATHER = "L gathers; R gathers;"
R_AHEAD = "L throws 22346; R throws 55346;"
L_MISSES = "L picks 346; L throws 345;"  # a volteo could still save him


class Bar:
    """It sees only still tables, as in a folder of photos."""

    def __init__(self, game="futbol", rules="", opening="", sets="auto", lying="", rates=None, seed=2):
        setup, self.top, self.time = (
            setup_of(game, rules, 2 + (game != "futbol")),
            Tabletop(Random(seed)),
            0,
        )
        match = Match("", "", setup, Equipment("pips", sets), False)
        self.recorder = Recorder.begin(match, Preferences(rates=rates or Rates()))
        for move in moves_in(opening, setup.game):
            self.follow(self.recorder.follower.tell(move))
        self.skip = len(self.recorder.match.played)
        list(acted(self.top, lying))
        self.see()

    def follow(self, follower):
        self.recorder = self.recorder.following(follower, "")

    def see(self, dice=None, hidden=()):
        self.time += 2
        dice = [die for die in (self.top.dice if dice is None else dice) if die not in hidden]
        covered = tuple(Region(d.x - 90, d.y - 90, d.x + 90, d.y + 90) for d in hidden)
        table = StillTable(self.time, WIDTH, HEIGHT, tuple(dice), tuple(hidden), (), covered)
        return self.show(table)

    def show(self, table):
        self.recorder = replace(self.recorder, match=replace(self.recorder.match, lying=table))
        self.follow(self.recorder.follower.see(table))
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
        self.time += seconds
        self.follow(self.recorder.follower.tick(self.time))
        return self

    def press(self, side):
        self.follow(self.recorder.follower.press(side))
        return self

    def tell(self, text):
        for move in moves_in(text, self.game):
            self.follow(self.recorder.follower.tell(move))
        return self

    @property
    def game(self):
        return self.recorder.match.game

    @property
    def moves(self):
        return [lines.write(one.move, "LRCD") for one in self.recorder.match.played[self.skip :]]

    @property
    def winners(self):
        return [result.winner for result in self.game.results]


class WatchedBar(Bar):
    """It sees the arms too. People throw anywhere, from `seats`, given in degrees round the picture."""

    def __init__(self, game="futbol", seats=None, **options):
        super().__init__(game, **options)
        self.top.seats, self.top.halves = list(seats or (0, 180, 270)), False
        self.camera, self.shown = Camera(), []

    def by(self, seat):
        self.top.acting = seat
        return self

    def does(self, moments, change=lambda table: table):
        """`change` may spoil each table, as a camera would."""
        self.camera.time = self.time
        for table in self.camera.tables(moments):
            self.follow(self.recorder.follower.tick(table.time))
            self.show(change(table))
            self.shown += self.moves
        self.time = self.camera.time
        return self

    def play(self, script):
        return self.does(acted(self.top, script)).wait(4)

    def with_habit(self, name):
        """From now on that habit is the only one, and is taken at every chance."""
        self.top.habit = lambda offered, scale=1: offered == name
        return self

    def misreads(self, die, face):
        """One table, with no arm near, on which a die that lies there reads otherwise."""
        wrong = replace(die, face=face, id=next(self.top.ids))
        return self.see([wrong if one is die else one for one in self.top.dice]).wait(4)
