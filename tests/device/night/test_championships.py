"""Championships, as an organiser runs them."""

from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from device.match import events
from device.night import draw
from rules.rulings import say
from tests.evening import (
    awaited,
    found,
    from_the_menu,
    id_of,
    next_up,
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


def rounds(rig, cup):
    return [rig.session.snapshot.say(tie.round) for tie in cup.now.ties]


def test_the_second_leg_follows_the_first_with_the_seats_changed(rig):
    cup = Cup(rig, "twice-round", "Ana Beto Caro")
    assert rounds(rig, cup) == [f"Round {number}" for number in range(1, 7)]
    assert [tie[:2] for tie in cup.ties[3:]] == [tie[1::-1] for tie in cup.ties[:3]]


def test_the_rounds_of_a_knock_out_are_named_from_its_final(rig):
    names = rounds(rig, Cup(rig, "knock-out", " ".join(f"N{n}" for n in range(17))))
    assert list(dict.fromkeys(names)) == ["Round 1", "Round 2", "Quarter-finals", "Semi-finals", "Final"]


def test_nobody_goes_through_from_a_group_until_it_is_played_out_nor_after_withdrawing(rig):
    cup = Cup(rig, "groups", " ".join(NAMES[:6]))
    cup.enter("Ana 1-0 Dani; Ana 1-0 Eva")
    assert (cup.ties[6], cup.now.ties[6].is_open) == ((None, None, None), False)
    cup.enter("Dani 1-0 Eva")
    assert [tie[:2] for tie in cup.ties[6:8]] == [("Ana", None), (None, "Dani")]
    rig.do(events.Withdraw(cup.id, id_of(rig, "Ana")))
    assert [tie[:2] for tie in cup.ties[6:8]] == [("Dani", None), (None, "Eva")]


@pytest.mark.parametrize(("entrants", "groups"), [(11, 2), (12, 4), (23, 4), (24, 8)])
def test_every_group_has_three_or_more(entrants, groups):
    assert len(draw.groups_of([str(n) for n in range(entrants)])) == groups


def test_a_draw_on_time_counts_in_a_round_robin_and_is_played_again_in_a_knock_out(rig):
    for form, result in (("round-robin", ("played", None, (0, 0))), ("knock-out", None)):
        cup = Cup(rig, form, "Ana Beto Caro", rules="minutes=1 level=draw")
        rig.type("1 throws 12345; void; time")
        tie = next(tie for tie in cup.now.ties if tie.id == night_of(rig).ties[rig.session.match.key].tie)
        assert (rig.game.over, tie.result and tie.result[:3]) == (True, result)


def test_an_entered_result_replaces_the_match_in_the_league_but_a_walkover_does_not(rig):
    cup = Cup(rig, "round-robin", "Ana Beto Caro")
    cup.play("Ana", "Beto")
    wins(rig, "Ana")
    rig.do(cup.ruling("Ana", "Beto", to="Beto"))
    assert (points(rig), cup.table("scored", "conceded")[0]) == ({"Ana": 3, "Beto": 0}, ("Beto", 0, 0))
    assert [tie.result.how for tie in cup.now.ties if tie.result] == ["walkover"]
    cup.enter("Ana 2-2 Beto")
    assert points(rig, tonight=True) == {"Ana": 1, "Beto": 1}
    assert [tie.result.how for tie in cup.now.ties if tie.result] == ["entered"]
    assert refusal(rig, cup.ruling("Ana", "Beto", (2, 2))) == "That has just been entered"


def test_a_late_order_is_refused_and_changes_nothing(rig):
    cup = Cup(rig, "knock-out", "Ana Beto Caro")
    cup.enter("Beto 1-0 Caro")
    final, first = cup.ruling("Ana", "Beto", (1, 0)), cup.now.acts[0].act
    cup.take_back()
    cup.enter("Caro 1-0 Beto")
    wrong_winner = replace(cup.ruling("Ana", "Caro"), winner=id_of(rig, "Beto"))
    for order in (final, wrong_winner, events.TakeBack(cup.id, first)):
        assert refusal(rig, order) == rig.session.snapshot.say(say("record-changed"))
    assert cup.ties == [("Beto", "Caro", "Caro"), ("Ana", "Caro", None)]


def test_a_final_that_neither_turns_up_for_has_no_champion(rig):
    cup = Cup(rig, "knock-out", "Ana Beto Caro")
    cup.enter("Beto 1-0 Caro")
    rig.do(cup.ruling("Ana", "Beto"))
    assert (cup.now.is_open, cup.champions) == (False, ())


def test_a_thirty_third_cannot_enter_late(rig):
    cup = Cup(rig, "round-robin", " ".join(f"N{n}" for n in range(31)))
    rig.do(events.AddEntrant(cup.id, ("Ana",)))
    assert refusal(rig, events.AddEntrant(cup.id, ("Beto",))).endswith("3 to 32 entrants")


@pytest.mark.parametrize("stop", ["rest", "call off", "go home"])
def test_no_tie_begins_by_itself_once_the_table_has_stopped(rig, stop):
    cup = Cup(rig, "knock-out", "Ana Beto Caro")
    wins(rig, "Beto")
    assert awaited(rig).endswith("Next: Ana and Beto")
    if stop == "rest":
        from_the_menu(rig, "People and queue", "No more ties today")
    else:
        rig.do(events.CallOff(cup.id) if stop == "call off" else events.Wait("Beto", "out"))
    rig.type("2 throws 12345")
    assert rig.session.match.key not in night_of(rig).ties


@pytest.mark.parametrize("winner", ["Beto", "Caro"])
def test_a_winner_keeps_his_chair_for_the_next_tie(rig, winner):
    Cup(rig, "knock-out", "Ana Beto Caro")
    wins(rig, winner)
    chair = rig.session.match.players.index(winner)
    rig.type("1 throws 12345")
    assert (rig.session.match.players[chair], rig.session.match.players[1 - chair]) == (winner, "Ana")


def test_the_next_tie_is_announced_during_this_one(rig):
    Cup(rig, "knock-out", "Ana Beto Caro Dani")
    rig.type("1 throws 12345")
    assert (rig.session.match.players, next_up(rig)) == (("Ana", "Dani"), "Next: Beto and Caro")


def test_players_whom_a_tie_displaces_are_first_in_the_queue_and_then_the_queue_has_the_table(rig):
    start(rig, "Eva Fito", others="Gabi Caro")
    rig.type("1 throws 12345")
    cup = Cup(rig, "round-robin", "Ana Beto Caro")
    cup.play("Beto", "Caro")
    assert waiting(rig) == ("Eva", "Fito", "Gabi")
    wins(rig, "Beto")
    assert "Ana" in awaited(rig)
    start(rig, "Eva Fito")
    wins(rig, "Eva")
    assert (waiting(rig), awaited(rig)) == (("Gabi", "Caro"), "Eva wins the match. Next: Eva and Gabi")


def test_a_pair_is_renamed_only_by_its_members_names(rig):
    Cup(rig, "twice-round", "Ana+Beto Caro+Dani")
    rig.do(events.Meet("Eva"))
    for order in (events.Rename("Ana & Beto", "Los dos"), events.Rename("Eva", "Ana & Beto")):
        assert refusal(rig, order) == rig.session.snapshot.say(say("pair-by-names"))
