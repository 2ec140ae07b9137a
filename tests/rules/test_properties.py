"""Random matches under random house rules, for every game."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from device.text import LANGUAGES, Words
from rules import house, moves
from rules.dice import in_order
from rules.notation import record
from rules.rulings import Illegal, Refused
from rules.setup import GAMES, Setup, tidy_names
from rules.sheet.match import SheetGame

BOXES = [*"123456", "escalera", "full", "poker"]
SEEDS = st.integers(0, 10**6)


def usable(names):
    try:
        return bool(tidy_names(names))
    except Refused:
        return False


@st.composite
def setups(draw, games=tuple(GAMES), names=None):
    game = GAMES[draw(st.sampled_from(games))]
    valid = house.choices(next(iter(game.presets.values())))
    rules = {name: draw(st.sampled_from(values[:4])) for name, values in valid.items()}
    if not rules.get("goals", 1):
        rules["minutes"] = 1
    seats = draw(st.sampled_from(game.seat_counts))
    players = (
        draw(st.lists(names, min_size=seats, max_size=seats).filter(usable))
        if names is not None
        else "ABCDEFGHIJKL"[:seats]
    )
    return Setup.agree(game.name, players, rules=[f"{name}={value}" for name, value in rules.items()])


def any_move(rng, game):
    """Lawful about half of the time."""
    seat = rng.randrange(len(game.score))
    held = game.dice[seat] or ""
    five = in_order(rng.choices(game.kinds[0], k=5))
    kept = in_order(rng.sample(held, rng.randrange(len(held) or 1)))
    return rng.choice(
        [
            *[moves.Throw(seat, five), moves.Reroll(seat, kept, in_order(rng.sample(five, 5 - len(kept))))]
            * 4,
            moves.Toss(seat, five[2]),
            moves.Stand(seat),
            moves.PickUp(seat),
            moves.Volteo(seat, five[2]),
            moves.SitDown(seat),
            moves.Despeje(seat, rng.choice(game.kinds[0])),
            moves.Foul(seat, "turned", five),
            moves.Decide(),
            *(
                kind(seat, rng.choice(BOXES))
                for kind in (moves.Pick, moves.Score)
                if isinstance(game, SheetGame)
            ),
            rng.choice(
                [
                    moves.TimeUp(),
                    moves.Award(seat),
                    moves.Void(),
                    moves.Allow(seat, five),
                    moves.SetRight(captain=seat),
                    moves.Join(f"Newcomer {len(game.score)}", rng.choice([None, seat])),
                    moves.Leave(seat),
                    moves.Skip(seat),
                ]
            ),
        ]
    )


def steps(setup, seed, count=150):
    rng, game = Random(seed), setup.start()
    for _ in range(count):
        move = any_move(rng, game)
        try:
            following, rulings = game.play(move)
        except Illegal:
            continue
        yield game, move, following, rulings
        game = following


@given(setups(), SEEDS)
def test_the_ball_stays_on_the_pitch_and_scores_never_fall(setup, seed):
    for before, move, game, _ in steps(setup, seed):
        assert game.position.get("ball") in (None, 0, 1, 2, 3, 4)
        assert min(getattr(game, "volteos", (0,))) >= 0
        # Only reopening the last hand can take anything back, and only what that hand gave.
        reopens = isinstance(
            move, moves.Reroll | moves.Volteo | moves.PickUp | moves.Allow | moves.Pick | moves.Score
        )
        floor = (
            before.score
            if not reopens
            else before.results[-2].score
            if before.results[1:]
            else (0,) * len(game.score)
        )
        assert all(now >= then for now, then in zip(game.score, floor, strict=False))
        assert game.results[: len(before.results[:-1])] == before.results[:-1]


@given(setups(games=("futbol",)), SEEDS)
def test_swapping_sides_mirrors_the_match(setup, seed):
    mirror = setup.start()
    for _, move, game, _ in steps(setup, seed):
        swap = {name: 1 - getattr(move, name) for name in ("seat", "captain") if hasattr(move, name)}
        mirror, _ = mirror.play(replace(move, **swap))
        assert (mirror.score[::-1], 4 - mirror.pitch.ball, mirror.volteos[::-1], mirror.over) == (
            game.score,
            game.pitch.ball,
            game.volteos,
            game.over,
        )
        assert [1 - result.winner for result in mirror.results] == [result.winner for result in game.results]


@settings(max_examples=30)
@given(setups(), SEEDS)
def test_a_move_changes_nothing_in_the_state_it_was_played_on(setup, seed):
    rng = Random(seed)
    for _, _, game, _ in steps(setup, seed, 40):
        copy = deepcopy(game)
        game.allows(any_move(rng, game))
        assert game == copy


@given(
    setups(
        names=st.text(min_size=1, max_size=8)
        | st.sampled_from(["set", "2", "throws", "# a", 'O"B', "a, b", "rules", "decide", "x:"])
    ),
    SEEDS,
    st.booleans(),
)
def test_notation_round_trips(setup, seed, spanish):
    played = tuple(move for _, move, _, _ in steps(setup, seed, 60))
    assert record.read(record.write(setup, played, spanish=spanish)) == record.Record(setup, played)


@settings(max_examples=30)
@given(setups(), SEEDS, st.sampled_from(LANGUAGES))
def test_everything_that_is_said_has_words(setup, seed, language):
    for _, _, game, rulings in steps(setup, seed):
        for message in (game.awaited(), *(ruling.message for ruling in rulings)):
            text = Words(language)(message, setup.players + game.newcomers)
            assert text != message.key
            assert "{" not in text
            assert "???" not in text


@given(setups(), SEEDS)
def test_someone_is_to_move_from_the_first_throw_until_the_end(setup, seed):
    for _, move, game, _ in steps(setup, seed, 60):
        if game.over:
            assert game.to_move is None
        elif isinstance(move, moves.Throw | moves.Reroll):
            assert game.to_move in range(len(game.score))
