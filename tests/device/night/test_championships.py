"""Championships, as an organiser runs them."""

from itertools import combinations, pairwise

import pytest

from device.match import events
from tests.evening import (
    awaited,
    found,
    from_the_menu,
    id_of,
    night_of,
    points,
    refusal,
    start,
    waiting,
    wins,
)
from tests.helpers import NAMES


class Cup:
    def __init__(self, rig, form, entrants, **more):
        self.rig, self.id = rig, found(rig, form, entrants, **more)

    @property
    def now(self):
        return self.rig.session.snapshot.night.championships[self.id]

    def names(self, people):
        return tuple(one and self.now.people.label(one) for one in people)

    @property
    def ties(self):
        """Each as its two players and its winner."""
        return [self.names((*tie.players, tie.result and tie.result.winner)) for tie in self.now.ties]

    @property
    def champions(self):
        return self.names(night_of(self.rig).championships[self.id].champions)

    def table(self, *columns):
        return [(row.name, *(getattr(row, column) for column in columns)) for row in self.now.tables[0]]

    def _tie(self, first, second):
        pair = id_of(self.rig, first), id_of(self.rig, second)
        return next(tie.id for tie in self.now.ties if set(tie.players) == set(pair)), pair

    def ruling(self, first, second, score=None, to=None):
        return events.Rule(self.id, *self._tie(first, second), to and id_of(self.rig, to), score)

    def enter(self, results):
        """Such as "Ana 2-1 Beto; Caro 0-0 Dani"."""
        for first, score, second in map(str.split, results.split(";")):
            self.rig.do(self.ruling(first, second, tuple(map(int, score.split("-")))))

    def play(self, first, second):
        self.rig.do(events.PlayTie(self.id, self._tie(first, second)[0]))

    def take_back(self):
        self.rig.do(events.TakeBack(self.id, self.now.acts[-1].act))


def play_out(rig, cup):
    """The ties begin by themselves, and the first in the alphabet wins each."""
    played = []
    while cup.now.is_open:
        rig.type("1 throws 11111")
        played.append(rig.session.match.players)
        wins(rig, min(played[-1]))
    return played


@pytest.mark.parametrize(("form", "count", "legs"), [("round-robin", 3, 1), ("twice-round", 4, 2)])
def test_a_round_robin_plays_each_pair(rig, form, count, legs):
    cup = Cup(rig, form, " ".join(NAMES[:count]))
    played = sorted(tuple(sorted(pair)) for pair in play_out(rig, cup))
    assert played == sorted([*combinations(NAMES[:count], 2)] * legs)
    assert awaited(rig).endswith("Ana wins Copa")


@pytest.mark.parametrize("count", [5, 6])
def test_nobody_plays_twice_running_where_that_can_be_avoided(rig, count):
    played = play_out(rig, Cup(rig, "round-robin", " ".join(NAMES[:count])))
    assert all(set(one).isdisjoint(after) for one, after in pairwise(played))


def test_the_top_seeds_have_the_byes_and_meet_last(rig):
    cup = Cup(rig, "knock-out", " ".join(NAMES[:6]))
    play_out(rig, cup)
    assert cup.ties == [
        ("Dani", "Eva", "Dani"),
        ("Caro", "Fito", "Caro"),
        ("Ana", "Dani", "Ana"),
        ("Beto", "Caro", "Beto"),
        ("Ana", "Beto", "Ana"),
    ]


def test_groups_send_two_each_to_a_knock_out(rig):
    cup = Cup(rig, "groups", " ".join(NAMES[:6]))
    play_out(rig, cup)
    assert [cup.names(group) for group in cup.now.groups] == [
        ("Ana", "Dani", "Eva"),
        ("Beto", "Caro", "Fito"),
    ]
    assert cup.ties[6:] == [("Ana", "Caro", "Ana"), ("Beto", "Dani", "Beto"), ("Ana", "Beto", "Ana")]


@pytest.mark.parametrize(("form", "ties"), [("knock-out", 31), ("groups", 48 + 15), ("twice-round", 992)])
def test_thirty_two_may_enter_and_no_more(rig, form, ties):
    names = [f"N{n}" for n in range(33)]
    found(rig, form, " ".join(names))
    assert rig.told[-1]["text"].endswith("to 32 entrants")
    cup = Cup(rig, form, " ".join(names[:32]), by_lot=True)
    assert (len(cup.ties), sorted(cup.names(cup.now.entrants))) == (ties, sorted(names[:32]))
    assert cup.names(cup.now.entrants) != tuple(names[:32])


def test_pairs_go_by_the_names_of_their_two(rig):
    cup = Cup(rig, "twice-round", "Ana+Beto Caro+Dani")
    wins(rig, "Ana & Beto")
    rig.do(events.Rename("Beto", "Berto"))
    wins(rig, "Ana & Berto")
    assert cup.champions == ("Ana & Berto",)


def test_a_match_on_the_side_is_no_tie(rig):
    cup = Cup(rig, "knock-out", "Ana Caro Dani Beto")
    wins(rig, "Ana")
    start(rig, "Ana Caro")
    wins(rig, "Ana")
    cup.play("Caro", "Dani")
    wins(rig, "Caro")
    assert (cup.champions, cup.ties[-1]) == ((), ("Ana", "Caro", None))
    wins(rig, "Caro")
    assert cup.champions == ("Caro",)


def test_it_outlasts_a_new_night_and_another_championship_and_leaves_the_queue_alone(rig):
    rig.do(events.Wait("Eva", "last"))
    cup = Cup(rig, "round-robin", "Ana Beto Caro")
    assert waiting(rig) == ("Eva",)
    cup.enter("Ana 1-0 Beto; Ana 1-0 Caro")
    rig.do(events.NewNight())
    other = Cup(rig, "knock-out", "Ana Beto Caro", name="Otra")
    cup.play("Beto", "Caro")
    wins(rig, "Beto")
    assert (cup.champions, other.now.is_open, other.ties[0]) == (("Ana",), True, ("Beto", "Caro", None))


def test_each_act_of_the_organiser_can_be_taken_back(rig):
    cup = Cup(rig, "round-robin", "Ana Beto Caro")
    cup.enter("Beto 2-0 Caro")
    before = cup.table("played", "points")
    for order, after in (
        (cup.ruling("Ana", "Beto", to="Ana"), [("Ana", 1, 3), ("Beto", 2, 3), ("Caro", 1, 0)]),
        (cup.ruling("Ana", "Beto"), [("Beto", 2, 3), ("Ana", 1, 0), ("Caro", 1, 0)]),
        (cup.ruling("Caro", "Beto", (1, 1)), [("Beto", 1, 1), ("Caro", 1, 1), ("Ana", 0, 0)]),
        (events.Withdraw(cup.id, id_of(rig, "Beto")), [("Ana", 1, 3), ("Caro", 1, 0), ("Beto", 2, 3)]),
        (
            events.AddEntrant(cup.id, ("Dani",)),
            [("Beto", 1, 3), ("Ana", 0, 0), ("Dani", 0, 0), ("Caro", 1, 0)],
        ),
        (events.CallOff(cup.id), before),
    ):
        rig.do(order)
        assert cup.table("played", "points") == after
        cup.take_back()
        assert (cup.table("played", "points"), cup.now.is_open) == (before, True)
    assert points(rig) == {"Beto": 3, "Caro": 0}


def test_a_latecomer_to_a_knock_out_meets_someone_who_has_not_played(rig):
    cup = Cup(rig, "knock-out", "Ana Beto Caro")
    wins(rig, "Beto")
    rig.do(events.AddEntrant(cup.id, ("Dani",)))
    assert cup.ties == [("Ana", "Dani", None), ("Beto", "Caro", "Beto"), (None, "Beto", None)]
    assert refusal(rig, cup.ruling("Ana", "Dani", (1, 1))) == "A knock-out tie needs a winner"
    wins(rig, "Dani")
    assert "no place for another" in refusal(rig, events.AddEntrant(cup.id, ("Eva",)))


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (
            "Ana 1-0 Beto; Beto 9-0 Caro; Beto 9-0 Dani; Ana 1-0 Caro; Dani 1-0 Ana; Caro 1-0 Dani",
            "Ana head-to-head, Beto head-to-head, Caro head-to-head, Dani head-to-head",
        ),
        (
            "Ana 1-1 Beto; Ana 1-0 Caro; Beto 2-0 Caro; Ana 1-0 Dani; Beto 1-0 Dani; Caro 1-0 Dani",
            "Beto difference, Ana difference, Caro None, Dani None",
        ),
        (
            "Ana 1-1 Beto; Ana 1-0 Caro; Beto 2-1 Caro; Ana 1-0 Dani; Beto 1-0 Dani; Caro 1-0 Dani",
            "Beto scored, Ana scored, Caro None, Dani None",
        ),
    ],
)
def test_the_table_says_which_tie_break_decided(rig, results, expected):
    cup = Cup(rig, "round-robin", "Ana Beto Caro Dani")
    cup.enter(results)
    assert ", ".join(f"{name} {why}" for name, why in cup.table("placed_by")) == expected


@pytest.mark.parametrize("how", ["entered", "corrected", "friendly"])
def test_changing_an_early_result_first_says_which_later_ties_it_unsettles(rig, how):
    cup = Cup(rig, "knock-out", "Ana Beto Caro")
    wins(rig, "Beto")
    first, answers = rig.session.match, []
    wins(rig, "Beto")
    order = {
        "entered": cup.ruling("Beto", "Caro", (0, 1)),
        "corrected": events.Strike(len(first.played) - 1),
        "friendly": events.Mark(first.key, "friendly"),
    }[how]
    version = f"{first.key}/{len(first.log.entries)}" if how == "corrected" else None
    rig.do(events.Request(order, answers.append, version))
    assert "Copa, Final: Ana - Beto" in rig.session.snapshot.say(answers[0])
    assert cup.champions == ("Beto",)
    rig.do(events.Request(order, answers.append, version, unsettle=answers[0].args["count"]))
    assert (answers[1], cup.champions) == (None, ())


def test_a_tie_is_chosen_with_the_buttons(rig):
    Cup(rig, "round-robin", "Ana Beto Caro")
    from_the_menu(rig, "People and queue", "Play a tie", "Ana - Beto")
    assert (set(rig.session.match.players), rig.session.match.key in night_of(rig).ties) == (
        {"Ana", "Beto"},
        True,
    )
