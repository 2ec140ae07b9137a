"""Law C9."""

import pytest

from tests.helpers import after, refusal, setup_of
from tests.rules.test_cubilete import ROUND, start

TIE = "Ana throws KKKT9; Beto throws QQJT9; Caro throws AKKQQ; decide;"


@pytest.mark.parametrize(
    ("text", "due", "score"),
    [
        ("Dani joins after Ana", (0, 3, 1, 2), (0, 0, 0, 0)),
        ("Ana throws QQJT9; Dani joins after Ana", (1, 2), (0, 0, 0, 0)),
        ("Ana throws QQJT9; Ana leaves; Dani joins", (1, 2), (0, 0, 0, 0)),
        (ROUND + "Dani joins after Beto", (1, 3, 2, 0), (0, 1, 0, 0)),
        ("Beto awarded; Dani joins", (1, 2, 3, 0), (0, 1, 0, 0)),
        ("Ana skips", (1, 2), (0, 0, 0)),
        ("Ana skips; Beto skips; Caro skips", (0, 1, 2), (0, 0, 0)),
        (ROUND + "Beto skips", (2, 0), (0, 1, 0)),
        (ROUND + "Beto leaves", (2, 0), (0, 1, 0)),
        (ROUND + "Beto skips; Caro skips; Ana skips", (1, 2, 0), (0, 1, 0)),
        ("Ana throws QQJT9; Beto skips; Caro skips", (0, 1, 2), (1, 0, 0)),
        ("Ana throws QQQT9; Beto throws JJJT9; Beto stands; Caro leaves", (0, 1), (1, 0, 0)),
        ("Ana throws QQQQ9; Beto throws JJJT9; Ana leaves; Caro throws TT9KQ; decide", (1, 2), (0, 1, 0)),
        ("Ana throws QQJT9; Beto throws JJT9K; Caro throws QQQQ9; Caro leaves", (0, 1), (1, 0, 0)),
        ("Ana skips; Beto skips; Caro throws QQJT9; Caro leaves", (0, 1), (0, 0, 0)),
        ("Ana tosses Q; Beto tosses K; Caro leaves", (1, 0), (0, 0, 0)),
        ("Ana tosses A; Beto tosses 9; Ana leaves; Caro tosses T", (2, 1), (0, 0, 0)),
        ("Ana tosses Q; Dani joins after Ana; Dani tosses A; Beto tosses 9; Caro skips", (3, 1, 0), (0,) * 4),
    ],
)
def test_who_throws_next_and_who_has_scored(text, due, score):
    game = start("", text)
    assert (game.due, game.score, game.to_move is None) == (due, score, False)


def test_a_skip_said_ahead_leaves_the_turn_in_play_open():
    game = start("", "Ana throws QQJT9; Caro skips")
    assert (game.in_turn, game.due) == (True, (1,))
    assert refusal(game, "Ana skips") == ("C9", "nothing-to-skip")


@pytest.mark.parametrize("going", ["Ana skips", "Ana leaves", "Ana throws QQQQ9; Ana leaves"])
def test_a_roll_off_goes_to_the_one_who_stays(going):
    assert start("ties=roll-off", TIE + going).score == (0, 0, 1)


def test_one_who_leaves_keeps_his_patas_and_cannot_win():
    game = start("", "set score 0-9-1; Beto leaves")
    assert refusal(game, "Beto throws QQJT9") == ("C9", "has-left")
    game = after(game, "Caro leaves")
    assert (game.over, game.winner, game.score) == (True, 0, (0, 9, 1))
    assert refusal(game, "Dani joins") == ("C7", "match-over")


def test_a_void_hand_gives_nobody_another_throw():
    assert refusal(start("", "Ana throws QQJT9; Beto throws JJT9K; Beto leaves"), "Ana rerolls AAAAA")
    limited = start("opener_limits=true", "Ana throws QQJT9; Ana stands; Ana leaves; Beto throws JJT9K")
    assert refusal(limited, "Beto rerolls AAAAA") == ("C2", "no-throw-left")


def test_twelve_sit_at_a_time():
    full = setup_of("cubilete", seats=12).start()
    assert refusal(full, "Mario joins") == ("C9", "table-full")
    assert after(full, "Beto leaves; Mario joins after Ana").seated[:3] == (0, 12, 2)


def test_the_next_game_is_among_those_still_seated():
    setup = setup_of("cubilete", seats=3)
    game = after(setup.start(), "Dani joins after Ana; Ana leaves; Dani skips; Beto throws AAAAA")
    assert (setup.rematch(game).players, setup.rematch(game).leader) == (("Dani", "Beto", "Caro"), 1)


def test_nobody_comes_or_goes_in_futbol():
    assert refusal(setup_of().start(), "Ana leaves") == ("F14", "not-in-this-game")
