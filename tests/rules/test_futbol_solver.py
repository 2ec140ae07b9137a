"""The solver against figures computed independently, against the laws move by move, and against play."""

from random import Random

import numpy as np
import pytest

from benchmarks import matches
from device.text import Words
from rules import keeps, moves
from rules.account import costing, rounded
from rules.futbol import solver
from rules.futbol.match import Futbol
from rules.futbol.position import Play, Position, solution_for
from rules.rulings import Refused
from tests.helpers import NAMES, after, moves_in, setup_of

BASIC = "despeje=false sit_down=off volteos=0"
SHORT = "goals=1 volteos=1"
ODD = f"{SHORT} free_volteo=true kickers=false despeje_from=next-zone bounce=midfield sit_down=announced"
ANA_WINS = "Ana throws 66666; Beto throws 23346; decide;"


def start(rules=""):
    return setup_of(rules=rules).start()


def at(game):
    return Position(solution_for([game], {}), game).onward


def account_of(rules, text):
    states = [start(rules)]
    record = moves_in(text, states[0])
    for move in record:
        states.append(states[-1].play(move)[0])
    return Futbol.account(states, record, {})


@pytest.mark.parametrize(
    ("rules", "standing", "chance"),
    [
        (f"{BASIC} goals=1", "", 0.505516),
        (BASIC, "", 0.502068),
        ("goals=2 volteos=1 sit_down=off", "volteos 1-0", 0.705567),
        ("", "", 0.502931),
        ("", "volteos 3-2", 0.670841),
        ("", "score 2-2 ball 3 volteos 0-0", 0.731280),
        ("", "score 2-2 ball 3 volteos 1-2", 0.593424),
    ],
)
def test_the_figures_of_the_laws(rules, standing, chance):
    assert at(after(start(rules), f"set captain Ana {standing}")).chance == pytest.approx(chance, abs=1e-6)


def by_the_laws(game, passed):
    """The chance once only volteos are left, and so many players have passed, from nothing but `play`."""
    if game.hand.winner is not None or not game.hand.complete:
        return at(game).chance
    order = [one for one in (1 - game.before.captain, game.before.captain) if one in game.behind]
    if passed >= len(order):
        return at(game.play(moves.Decide())[0]).chance
    turns = [moves.Volteo(order[passed], face) for face in set(game.dice[order[passed]])]
    ways = [by_the_laws(game.play(move)[0], 0) for move in turns if game.allows(move)]
    return (max, min)[order[passed]]([by_the_laws(game, passed + 1), *ways])


@pytest.mark.parametrize("rules", [SHORT, ODD, f"{SHORT} sit_down=always"])
def test_the_tables_agree_with_the_laws_move_by_move(rules):
    rng = Random(1)
    for ball in range(5):
        game = after(start(rules), f"set captain {rng.choice(NAMES[:2])} ball {ball}")
        first, second = game.before.captain, 1 - game.before.captain
        thrown = game.play(moves.Throw(first, rng.choice(keeps.HANDS)))[0]
        for before, seat in ((game, first), (thrown, second)):
            if at(before).choice and at(before).choice.best == Play("sit-down"):
                before = before.play(moves.SitDown(at(before).choice.seat))[0]
            chances = [at(before.play(moves.Throw(seat, hand))[0]).chance for hand in keeps.HANDS]
            assert at(before).chance == pytest.approx(keeps.outcomes("") @ chances, abs=1e-6)
        for hand in (thrown.dice[first], *rng.sample(keeps.HANDS, 3)):
            stood = thrown.play(moves.Throw(second, hand))[0]
            for seat in (0, 1):
                stood = stood.play(moves.Stand(seat))[0] if stood.hand.complete else stood
            assert at(stood).chance == pytest.approx(by_the_laws(stood, 0), abs=1e-6)


def test_best_players_win_as_often_as_it_says_and_beat_the_hints():
    ahead = after(start(SHORT), "set captain Ana volteos 1-0")
    share, error = matches.won(ahead, matches.best, 60)
    assert abs(share - at(ahead).chance) < 2 * error
    even = after(start(SHORT), "set captain Ana")
    share, error = matches.expected(even, matches.hinted, 10)
    assert share - 2 * error > at(even).chance == pytest.approx(matches.expected(even, matches.best, 3)[0])


def test_the_toss_and_a_shoot_out_move_the_chance_as_their_dice_say():
    captains = at(after(start(SHORT), "set captain Ana")).chance
    assert at(start(SHORT)).chance == pytest.approx(0.5)
    assert at(after(start(SHORT), "Beto tosses 2")).chance == pytest.approx(
        (11 * captains + 1 - captains) / 12
    )
    level = after(start(BASIC), "Ana throws 12346; Beto throws 12356; decide")
    chances = [at(level.play(moves.Throw(1, hand))[0]).chance for hand in keeps.HANDS]
    assert (np.ptp(chances) > 0.05, at(level).chance) == (True, pytest.approx(keeps.outcomes("") @ chances))


def test_against_the_clock():
    next_goal = at(after(start("goals=0 minutes=5 volteos=1"), "set captain Ana score 7-2 ball 3")).chance
    golden = at(after(start("goals=3 minutes=5 volteos=1"), "set captain Ana score 1-1 ball 3; time")).chance
    assert next_goal == golden == at(after(start(SHORT), "set captain Ana ball 3")).chance
    last_hand = after(start("minutes=5 volteos=1"), "set score 1-0; Ana throws 12346; time")
    assert at(last_hand).chance == pytest.approx(1)


def test_a_solution_is_kept_and_only_what_it_lacks_is_solved(monkeypatch):
    house, cache = start(BASIC).house, {}
    monkeypatch.setattr(solver, "_solutions", {})
    short = solver.solved(house, 1, 0, cache)
    solver._solutions.clear()
    longer = solver.solved(house, 2, 0, cache)
    solver._solutions.clear()
    monkeypatch.delattr(solver, "solve")
    assert np.array_equal(solver.solved(house, 2, 0, cache).chances, longer.chances)
    assert (len(cache), longer.chances[0, 0].tolist()) == (1, short.chances[0, 0].tolist())


def test_a_match_that_would_take_days_is_refused_until_little_is_left_of_it():
    with pytest.raises(Refused, match="too-big-to-solve"):
        at(start("goals=99 volteos=99"))
    late = after(start("goals=99 volteos=99"), "set score 98-98 ball 3 volteos 0-0 captain Ana")
    assert at(late).chance == pytest.approx(0.731280, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Beto throws 66623", "Best for Beto: call a sit down"),
        ("Beto throws 12346; Ana throws 66623", "Best for Ana: keep 6 6 6; Best for Beto: keep 1"),
        ("Beto throws 66623; Ana throws 11666; decide; Ana throws 23346", None),
        ("Beto sits-down; Beto throws 66623; Ana throws 16625", "Best for Ana: give the hand up"),
        (
            "Beto throws 55514; Ana throws 16625; Ana stands",
            "Best for Beto: stand; Best for Ana: give the hand up",
        ),
        (
            "set ball 4; Beto throws 55514; Ana throws 16625; Ana stands; Beto stands; decide",
            "Best for Ana: turn a 1",
        ),
    ],
)
def test_the_best_play_in_words(text, said):
    game = after(start(SHORT), f"set captain Beto ball 1; {text}")
    assert (None if game.chooser is None else Words("en")(game.best_play({}), NAMES)) == said


# The account


def test_a_wasted_volteo_is_the_costliest_choice():
    account = account_of(
        SHORT, "Ana throws 66666; Beto throws 23346; Beto turns 2; Beto stands;" + ANA_WINS * 2
    )
    ana, beto = account.ledgers
    assert (ana.result, beto.result, ana.shares["rival"]) == pytest.approx((1, 0, -beto.shares["choices"]))
    assert (beto.costliest.move, beto.costliest.cost > 0.1) == (2, True)
    assert "Hand 1, with 23346 against 66666: better to" in Words("en")(costing(beto.costliest, 100))
    assert [swing.move for swing in account.turning_points] == [3, 6, 9]


def test_stands_that_nobody_said_and_a_hand_that_was_reopened_cost_nothing_more():
    hand = "Ana throws 55523; Beto throws 16625; {} Beto turns 1; decide; set score 1-0"
    ways = "Beto stands; Ana stands;", "", "decide;"
    said, *others = (account_of(SHORT, hand.format(way)).ledgers[0].shares for way in ways)
    assert others == [pytest.approx(said)] * 2


@pytest.mark.parametrize("word", ["Ana awarded", "guess Ana awarded", "set score 1-0"])
def test_the_tables_word_has_a_share_of_its_own(word):
    shares = account_of(SHORT, f"set captain Ana ball 4; gap; agreed; {word}").ledgers[0].shares
    assert shares == pytest.approx(
        {"start": 0.5, "table": 0.5, "dice": 0, "choices": 0, "rival": 0, "clock": 0}
    )


def test_with_no_goal_limit_it_is_in_goals():
    account = account_of("goals=0 minutes=1 volteos=0", f"{ANA_WINS * 3} Beto throws 23346; void; time")
    assert (account.unit, [one.result for one in account.ledgers]) == ("goals", pytest.approx([1, -1]))


def test_the_live_line_does_not_tell_whether_a_choice_was_or_would_be_right():
    hand = "set captain Ana ball 3; Ana throws 55523; Ana sits-down; Beto throws 16625; Beto turns 1"
    assert [point.moves for point in account_of(SHORT, hand).line] == [0, 1, 2]
    assert account_of(SHORT, hand).ledgers == ()


def any_move(game, rng):
    seat, dice = rng.randrange(2), rng.choice(keeps.HANDS)
    held = game.dice[seat] or dice
    kept = rng.choice(keeps.keeps(held)[1:])
    usual = [moves.Throw(seat, dice), moves.Reroll(seat, kept, dice[len(kept) :]), moves.Decide()]
    rare = [
        *(kind(seat) for kind in (moves.Stand, moves.PickUp, moves.SitDown)),
        *(kind(seat, rng.choice(held)) for kind in (moves.Toss, moves.Volteo, moves.Despeje) * 2),
    ]
    tables = [
        moves.Award(seat, rng.random() < 0.5), moves.Void(), moves.Allow(seat, dice),
        moves.Gap(), moves.TimeUp(),
        moves.SetRight(ball=rng.randrange(5), volteos=(1, 1)), moves.Volteo(seat, held[0], guessed=True),
        moves.Foul(seat, "turned", dice),
    ]  # fmt: skip
    return rng.choice(rng.choices([usual, rare, tables], [6, 6, 1])[0])


@pytest.mark.parametrize(
    "rules", [SHORT, ODD, f"{SHORT} minutes=1 level=draw", "goals=0 minutes=1 volteos=1"]
)
@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_played_the_shares_add_up_to_the_result(rules, seed):
    rng, states, record = Random(seed), [start(rules)], []
    while not (game := states[-1]).over:
        if game.allows(move := any_move(game, rng)):
            record.append(move)
            states.append(game.play(move)[0])
    result = {0: 1, 1: 0, None: 0.5}[game.winner] if game.house.goals else game.score[0] - game.score[1]
    shares = Futbol.account(states, record, {}).ledgers[0].shares
    assert (sum(shares.values()), sum(rounded(shares, 3).values())) == pytest.approx(
        (result, result), abs=1e-9
    )
    assert max(shares["choices"], -shares["rival"]) < 0.05
