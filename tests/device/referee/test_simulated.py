"""A small seeded part of benchmarks/following.py, and the same untidy players rendered."""

from collections import Counter

import pytest

from device.journal.match import Equipment
from device.sim import matches, trial
from tests.helpers import setup_of
from tests.rig import studio

TABLES = {
    "two sets": (setup_of(), Equipment("pips", "2")),
    "one set": (setup_of(), Equipment("pips", "1")),
    "cubilete": (setup_of("cubilete", seats=3), Equipment("poker")),
}


@pytest.mark.parametrize("name", TABLES)
def test_untidy_matches_are_followed(name):
    counts = sum((trial.follow(*TABLES[name], seed) for seed in range(6)), Counter())
    assert counts["hands"] > 80
    assert (counts["wrong"], counts["false fouls"], counts["stalls"]) == (0, 0, 0)
    assert counts["questions"] <= counts["hands"] / 100


@pytest.mark.parametrize(
    ("game", "rules", "equipment"),
    [
        ("futbol", "goals=1", Equipment("pips", "2")),
        ("futbol", "goals=1", Equipment("pips", "1")),
        ("cubilete", "patas=2", Equipment("poker")),
    ],
)
def test_untidy_matches_are_followed_from_rendered_frames(rig_with, game, rules, equipment):
    rig = rig_with(setup_of(game, rules), equipment._replace(sets="auto"))
    players = matches.players(setup_of(game, rules), equipment, seed=7, untidiness=2 * matches.UNTIDY)
    for event in rig.camera_events.film(studio(equipment.dice).film(players.match())):
        rig.handle(event)
    assert len(+players.table.habits) >= 7
    assert (rig.game.results, rig.game.fouls) == (players.game.results, 0)
