import pytest

from rules import keeps
from rules.cubilete import odds, ranking
from rules.cubilete.match import Cubilete
from rules.futbol.match import Futbol
from rules.futbol.odds import chance
from tests.helpers import after, setup_of

BASIC = Futbol.presets["basic"]
FIRST_THROW = keeps.outcomes("")


def test_futbol_figures():
    assert Futbol.odds(BASIC, "23335", "11446").win == pytest.approx(0.709941, abs=5e-7)
    assert Futbol.odds(BASIC, "22346", "13456").win == pytest.approx(1 / 6)


def test_the_captains_edge():
    lost = sum(
        p * q * chance(other, captain, True, they_answer=True)[0]
        for captain, p in zip(keeps.HANDS, FIRST_THROW, strict=True)
        for other, q in zip(keeps.HANDS, FIRST_THROW, strict=True)
    )
    assert 1 - lost == pytest.approx(0.516189, abs=5e-7)


@pytest.mark.parametrize(
    ("wanted", "figure"),
    [
        (lambda dice: dice == "11111", 0.013272),
        (lambda dice: bool(ranking.carabina(dice)), 0.172564),
        (lambda dice: len(set(dice)) == 1, 0.046029),
    ],
)
def test_cubilete_figures(wanted, figure):
    assert FIRST_THROW @ odds.worth(wanted, 2) == pytest.approx(figure, abs=5e-7)


def test_cubilete_chance_with_the_throws_left():
    chances = [Cubilete.odds(None, "QQQQ9", "KKKKJ", throws) for throws in (0, 1, 2)]
    assert [one.win for one in chances] == pytest.approx([0, 1 / 3, 5 / 9])
    assert chances[1].keep == "QQQQ"


def test_advice_follows_the_hand():
    game = after(setup_of().start(), "Ana throws 33325; Beto throws 11446")
    assert (game.advice().seat, game.advice().win) == (1, pytest.approx(1 - 0.709941, abs=5e-7))
    assert after(game, "Beto keeps 1144 throws 4").advice().keep == "333"
