"""Real photographs and clips, and films from another renderer. They skip where the samples are absent."""

import json

import pytest

from rules.dice import in_order

# Floors just under what is measured, so that a step back is caught. docs/figures.md has the figures.
LEAST_EXACT_MOST_SURE_BUT_WRONG = {"table": (0.99, 0), "hard": (0.8, 0.01), "anglo": (0.98, 0)}
LEAST_SURE = {"table": 0.89, "hard": 0.5, "anglo": 0.46}
# Goals above those floors. A run reports each as an expected failure for as long as it is not met.
GOAL_EXACT = {"hard": 0.845}
GOAL_SURE = {"table": 0.95}


def labels(folder):
    return [
        row | {"file": folder / row["file"]}
        for row in map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    ]


def faces(reading):
    return in_order(die["face"] for die in reading["dice"])


@pytest.mark.parametrize(
    ("folder", "kind", "tier"),
    [
        ("photos", "pips", "table"),
        ("photos", "pips", "hard"),
        ("poker", "poker", "anglo"),
    ],
)
def test_photos(shared, cacho, folder, kind, tier):
    rows = [row for row in labels(shared / folder) if row["tier"] == tier]
    readings = cacho("read", *(row["file"] for row in rows), "--dice", kind, "--json").lines
    wrong = [
        reading
        for reading, row in zip(readings, rows, strict=True)
        if faces(reading) != in_order(row["faces"])
    ]
    least, most = LEAST_EXACT_MOST_SURE_BUT_WRONG[tier]
    assert sum(reading["sure"] for reading in wrong) <= most * len(rows)
    exact = 1 - len(wrong) / len(rows)
    sure = sum(reading["sure"] for reading in readings) / len(rows)
    assert exact >= least
    assert sure >= LEAST_SURE[tier]
    if exact < GOAL_EXACT.get(tier, 0) or sure < GOAL_SURE.get(tier, 0):
        pytest.xfail(f"short of the goal: {exact:.1%} exact, {sure:.1%} sure")


@pytest.mark.parametrize("kind", ["pips", "poker"])
def test_photos_of_other_things(shared, cacho, kind):
    files = [row["file"] for row in labels(shared / "no-dice")]
    readings = cacho("read", *files, "--dice", kind, "--json").lines
    assert len(readings) == len(files)
    assert sum(any(die["sure"] for die in reading["dice"]) for reading in readings) <= 1


def test_each_throw_of_the_clips_is_known_within_three_tenths_of_a_second(shared, cacho):
    for row in labels(shared / "clips"):
        seen = [one for one in cacho("read", row["file"], "--json").lines if one["sure"]]
        for throw in row["throws"]:
            known = min(one["frame"] for one in seen if faces(one) == throw["faces"])
            assert -0.5 <= (known - throw["rest_frame"]) / row["fps"] <= 0.3


@pytest.mark.parametrize(
    "name",
    [
        *(f"films/{name}" for name in ("real-hands", "night-two-sets", "night-one-set", "across", "cheats")),
        *(f"lifelike/{name}" for name in ("bar-two-sets", "bar-one-set", "bar-cheats", "bar-cubilete")),
    ],
)
def test_films(shared, cacho, name):
    truth = json.loads((shared / f"{name}.json").read_text())
    end = cacho("play", "--source", shared / f"{name}.mp4", *truth["args"], "--json").lines[-1]
    assert [{key: hand[key] for key in truth["hands"][0]} for hand in end["hands"]] == truth["hands"]
    assert (end["score"], end.get("ball"), end["fouls"], end["questions"]) == (
        truth["score"],
        truth.get("ball"),
        truth["fouls"],
        0,
    )
