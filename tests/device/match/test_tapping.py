from random import Random

import pytest

from device.match import speech, tapping
from device.match.snapshot import Snapshot
from device.text import Words
from rules import moves
from rules.dice import in_order
from rules.setup import GAMES
from rules.sheet.match import SheetGame
from tests.helpers import after, match_after, setup_of


def offered(game, text):
    pads, hands, calls = tapping.offers(after(setup_of(game).start(), text), "tosses" in text)
    return (
        [f"{pad.kind.__name__} {pad.seat}" for pad in pads],
        [(hand.seat, hand.may_reroll, hand.may_turn) for hand in hands],
        calls,
    )


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [
        ("futbol", "", (["Throw 0", "Throw 1", "Toss 0"], [], [])),
        ("futbol", "1 tosses 3", (["Toss 1", "Throw 1"], [], [])),
        (
            "futbol",
            "1 throws 33325; 2 throws 11446; 2 keeps 11 throws 446",
            ([], [(1, False, "146"), (0, True, "235")], [moves.Decide()]),
        ),
        ("futbol", "set ball 0; 1 awarded", (["Despeje 0", "Throw 0"], [], [moves.SitDown(1)])),
        ("futbol", "1 awarded", (["Throw 0"], [], [moves.SitDown(0)])),
        ("cubilete", "1 throws QQJT9", ([], [(0, True, "")], [moves.Stand(0)])),
        ("cubilete", "1 throws QQJT9; 1 stands", (["Throw 1"], [], [moves.Skip(1)])),
    ],
)
def test_what_is_offered(game, text, expected):
    assert offered(game, text) == expected


@pytest.mark.parametrize("name", GAMES)
def test_taps_alone_finish_a_match_and_are_never_refused(name):
    rng, game = Random(3), setup_of(name).start()

    def roll(count):
        return in_order(rng.choices(game.kinds[0], k=count))

    while not game.over:
        pads, hands, calls = tapping.offers(game)
        choices = [*calls, *(pad.kind(pad.seat, roll(pad.dice)) for pad in pads)]
        choices += [moves.Reroll(hand.seat, hand.dice[:2], roll(3)) for hand in hands if hand.may_reroll]
        choices += [moves.Volteo(hand.seat, face) for hand in hands for face in hand.may_turn[:1]]
        # A score sheet's boxes are tapped on its board.
        if isinstance(game, SheetGame) and game.in_turn:
            choices += [moves.Score(game.to_move, box.name) for box in game.lawful_boxes]
        game, _ = game.play(rng.choice(choices))
    assert game.results


def test_a_score_that_was_corrected_is_never_spoken(rig):
    def spoken():
        return ". ".join(map(rig.session.snapshot.say, speech.sentences(rig.session.snapshot)))

    rig.type("set ball 4; 1 throws 33356; 2 throws 44256; decide")
    assert spoken() == "Ana: Trica beats Pair. Goal by Ana! 1-0. Beto to throw"
    rig.type("undo")
    assert spoken() == "Corrected. Ana, 0. Beto, 0. Beto may re-roll"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Ana to throw"),
        (
            "1 throws 22346; 2 throws 55546; 3 throws 22345; 4 throws 22356; decide",
            "Beto, 1. Ana, 0. Caro, 0.",
        ),
    ],
)
def test_the_best_three_scores_are_spoken_when_they_change(text, said):
    snapshot = Snapshot(match_after(text, "cubilete", seats=4), Words("en"))
    assert said in ". ".join(map(snapshot.say, speech.sentences(snapshot)))
