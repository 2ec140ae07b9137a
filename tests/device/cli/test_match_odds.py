import pytest

from tests.helpers import ROOT


@pytest.fixture
def odds(cacho, tmp_path):
    def run(text, rules="goals=1 volteos=2", *flags):
        path = tmp_path / "match.cacho"
        path.write_text(
            f"cacho 1\ngame: futbol\nplayers: Ana, Beto\nrules: {rules}\n" + text.replace(";", "\n")
        )
        return cacho("odds", "--match", path, *(flags or ["--json"]))

    return run


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("Ana throws 33325", None),
        ("Ana throws 33325; Beto throws 11446", "Beto keeps 116"),
        ("Ana throws 33325; Beto throws 66666", "Beto stands"),
        ("set captain Ana ball 3", "Ana throws"),
        ("set captain Ana ball 3; Ana throws 66662", "Ana sits-down"),
        ("set captain Ana ball 3; Ana sits-down; Ana throws 55514; Beto throws 16624", "Beto turns 1"),
        ("set captain Ana ball 0; Ana throws 66666; Beto throws 23346; decide", "Ana clears"),
    ],
)
def test_the_best_move_is_given_where_there_is_a_choice(odds, text, best):
    (line,) = odds(text).lines
    assert (line.get("best"), 0 < line["win"] < 1) == (best, True)


def test_it_is_the_first_players_chance(odds):
    assert odds("set captain Beto score 2-2 ball 1 volteos 0-0", "goals=3").lines[0]["win"] == 0.26872


def test_a_finished_match(odds):
    assert [odds(f"set score {score}").lines for score in ("1-0", "0-1")] == [[{"win": 1}], [{"win": 0}]]
    assert odds("time", "minutes=1 level=draw").lines == [{"win": 0, "draw": True}]


def test_with_a_clock(odds):
    assert odds("", "goals=0 minutes=5 volteos=0").lines == [{"win": 0.5, "of": "next-goal"}]
    assert "mete el próximo gol el 50.00%" in odds("", "goals=0 minutes=5 volteos=0", "--lang", "es").out
    assert odds("", "goals=1 minutes=5 volteos=0").lines[0]["note"] == "The clock is left out."


def test_what_is_wrong_takes_one_line(odds, cacho):
    for ran, cause in [
        (odds("Ana throws 3332"), "line 5"),
        (odds("", "goals=50 volteos=50"), "too long to solve"),
        (odds("", "goals=1", "--rule", "goals=2"), "--match FILE alone"),
        (cacho("odds"), "two hands"),
        (cacho("odds", "--match", ROOT / "seeds/generala/servida.cacho"), "of Generala has no odds"),
        (cacho("odds", "--match", "missing.cacho"), "missing.cacho"),
    ]:
        assert (ran.status, ran.out, ran.err.count("\n"), cause in ran.err) == (2, "", 1, True), ran.err
