import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.panel import screens
from device.panel.screens.canvas import width_of
from device.panel.screens.names import short_names
from rules.setup import Setup


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Ana", "Maximiliano"), ("Ana", "Maximili")),
        (("Yusniel", "Yusnielito"), ("Yusniel", "Yusni.to")),
        (("Juan Carlos Pérez", "Juan Carlos Rojas"), ("Juan P", "Juan R")),
        (("Ana🔥", "👨\u200d👩\u200d👧", "❤\ufe0f", "👍🏽 :a:"), ("Ana*", "* 2", "* 3", "* :a:")),
        (("Иван", "Ελένη", "李", "黎"), ("Ivan", "Eleni", "Li 3", "Li 4")),
    ],
)
def test_short_names(names, short):
    assert short_names(names, 44) == short


@given(
    st.lists(st.text("ab1 И", min_size=1, max_size=12).map(str.strip).filter(bool), max_size=12, unique=True)
)
def test_no_two_are_alike_and_all_fit(names):
    short = short_names(names, 26, "R10")
    assert len(set(short)) == len(names)
    assert all(width_of(name, "R10") <= 26 for name in short)


@pytest.mark.parametrize("game", ["futbol", "cubilete"])
@pytest.mark.parametrize("names", [("Yusniel", "Yusnielito"), ("Иван", "Олег")])
def test_swapping_two_players_changes_the_screen(rig_with, game, names):
    pictures = [
        screens.draw(rig_with(Setup.agree(game, order)).session.snapshot).crop((0, 0, 128, 43)).tobytes()
        for order in (names, names[::-1])
    ]
    assert pictures[0] != pictures[1]
