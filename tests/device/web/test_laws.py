"""The sheet of the laws as this table plays them."""

from dataclasses import replace
from itertools import product

import pytest

from device.folders import folder_of
from device.text import LANGUAGES, Words
from device.web.laws import as_played
from rules.house import choices
from rules.setup import GAMES
from tests.helpers import setup_of


def texts(setup, language):
    return {one["law"]: one["text"] for one in as_played(setup, Words(language))}


@pytest.mark.parametrize(("game", "language"), [*product(GAMES, LANGUAGES)])
def test_each_house_rule_belongs_to_a_law_whose_words_follow_it(game, language):
    # Without a clock, no match ends level.
    setup = setup_of(game, "minutes=5" if game == "futbol" else "")
    law_of = {rule: law for law, rules in folder_of(game).laws.items() for rule in rules.split()}
    assert law_of.keys() == choices(setup.house).keys()
    for rule, values in choices(setup.house).items():
        houses = [replace(setup.house, **{rule: value}) for value in values[:4]]
        sheets = [texts(replace(setup, house=house), language) for house in houses]
        assert len({sheet[law_of[rule]] for sheet in sheets}) == len(houses), rule
        for text in (text for sheet in sheets for text in sheet.values()):
            assert text.endswith(".")
            assert not any(flaw in text for flaw in ("{", "_", "  ", " ,", "\n", "ouse rule", "de la casa"))


@pytest.mark.parametrize(
    ("game", "rules", "law", "ending"),
    [
        ("futbol", "goals=1", "F8", "The first to 1 goal wins, with no clock."),
        ("futbol", "goals=0 minutes=10 level=draw", "F8", "If the score is then level, it is a draw."),
        ("futbol", "despeje=false", "F11", "if not the defender moves the ball one zone."),
        ("generala", "generala_points=60", "S4", "The generala is worth 60, and after it the doble 120."),
        ("alalay", "grandes=1", "S4", "There is one box for a grande, worth 50."),
    ],
)
def test_a_law_is_stated_as_it_is_played(game, rules, law, ending):
    assert texts(setup_of(game, rules), "en")[law].endswith(ending)
