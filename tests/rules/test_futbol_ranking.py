from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from rules.futbol import ranking

HANDS = ["".join(hand) for hand in combinations_with_replacement("123456", 5)]


def worth(hand, kickers):
    """The laws again, written another way: one number for a hand, and 0 for nothing."""
    if hand in ("12345", "23456", "13456"):
        return 4 * 10**5 + ("12345", "23456", "13456").index(hand)
    values = sorted((7 if face == "1" else int(face) for face in hand), reverse=True)
    values = sorted(values, key=values.count, reverse=True)
    pairs = sum(a == b for a, b in product(values, values)) - 5
    level = {0: 0, 2: 1, 4: 2, 6: 3, 8: 5, 12: 6, 20: 7}[pairs]
    digits = [value if kickers or values.count(value) > 1 else 0 for value in values]
    return level and level * 10**5 + int("".join(map(str, digits)))


def test_class_counts_over_all_throws():
    counts = Counter(ranking.strength("".join(throw)).kind.name for throw in product("123456", repeat=5))
    assert counts == {
        "GRANDE": 6,
        "POKER": 150,
        "FULL": 300,
        "ESCALERA": 360,
        "TRICA": 1200,
        "TWO_PAIRS": 1800,
        "PAIR": 3600,
        "NOTHING": 360,
    }


@pytest.mark.parametrize("kickers", [True, False])
def test_every_pair_of_hands(kickers):
    worths = {hand: worth(hand, kickers) for hand in HANDS}
    for a, b in product(HANDS, HANDS):
        expected = None if worths[a] == worths[b] else int(worths[b] > worths[a])
        assert ranking.judge(a, b, kickers).winner == expected, (a, b)


@pytest.mark.parametrize(
    ("first", "second", "law", "key"),
    [
        ("22233", "13456", "F3", "beats"),
        ("13456", "23456", "F3", "higher-escalera"),
        ("11123", "66645", "F4", "higher-group"),
        ("33366", "33355", "F4", "higher-group"),
        ("12344", "44356", "F4", "higher-spare"),
        ("12346", "12456", "F5", "both-nothing"),
        ("22345", "22345", "F5", "equal-hands"),
    ],
)
def test_each_verdict_cites_its_law(first, second, law, key):
    ruling = ranking.judge(first, second, kickers=True).ruling
    assert (ruling.law, ruling.message.key) == (law, key)


@pytest.mark.parametrize("kickers", [True, False])
def test_in_a_shoot_out_nothing_goes_by_the_highest_dice(kickers):
    assert ranking.judge("12346", "12456", kickers, shoot_out=True).winner == 1
