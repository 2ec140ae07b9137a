"""The shortest match that is worth the name, by the simulated players."""

from device.journal.match import Equipment
from device.sim import matches
from device.sim.film import Studio
from tests.helpers import setup_of

FLAGS = ("--players", "Ana,Beto", "--rule", "goals=1")
_SEED = 11  # three hands
_SCALE = 0.6  # dice of 26 pixels


def studio():
    return Studio("pips", scale=_SCALE)


def played():
    """Its moments, and each hand as `cacho play --json` should give it."""
    players = matches.players(setup_of(rules="goals=1"), Equipment(), _SEED)
    moments = list(players.match())
    return moments, [{"dice": list(hand.dice), "winner": hand.winner} for hand in players.game.results]
