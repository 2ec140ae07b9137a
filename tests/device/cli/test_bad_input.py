"""Bad input gets one plain line, and what the released version wrote is never bad input."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.cli.console import lines_of
from device.journal.archive import Archive
from device.service import settings
from device.text import Words
from rules import dice
from rules.names import folded, tidy_names
from rules.notation import lines, record
from rules.rulings import Refused
from rules.setup import GAMES, Setup
from tests.helpers import FIXTURES, NAMES, ROOT, setup_of

HEAD = "cacho 1\ngame: futbol\nplayers: Ana, Beto\n"
WORDS = Words("en")


def one_line(ran):
    assert (ran.status, ran.err.count("\n"), "???" in ran.err, len(ran.err) < 1000) == (2, 1, False, True)
    return ran.err


def test_a_long_line_is_refused_but_a_long_comment_is_not(cacho, tmp_path):
    path = tmp_path / "match.cacho"
    path.write_text(HEAD + "Ana throws " * 3300)
    assert "line 4: a line may have 4096" in one_line(cacho("replay", path))
    path.write_text(f"{HEAD}# {'x' * 9000}\nAna throws 12345 # {'x' * 9000}")
    assert cacho("replay", path).status == 0


def test_a_huge_file_is_not_read(cacho, tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(2 * 10**9)
    assert "limit of 8 MB" in one_line(cacho("replay", path))
    assert "limit of 0.1 MB" in one_line(cacho("history", "--config", path))


@pytest.mark.parametrize(
    "text",
    [
        f"photos_mb = {'9' * 6000}",
        f"[rules.futbol]\ngoals = 0x{'f' * 4000}",
        "x = " + "[\n" * 3000,
        "x = " + "{a=" * 1000,
        f"[play]\ngame = '{'x' * 3000}'",
        f"{'x' * 3000} = 1",
    ],
    ids=range(6),
)
def test_monstrous_settings(cacho, tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    one_line(cacho("history", "--config", tmp_path / "settings.toml"))


def test_ordinary_settings_work(cacho, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[camera]\nsource = 0\n[play]\ngame = "Fútbol"\n[rules."Fútbol"]\ngoals = 2', "utf-8")
    loaded = settings.load(path)
    assert (loaded.camera.source, loaded.play.game, loaded.house_rules("futbol")[1]) == (
        0,
        "futbol",
        ["goals=2"],
    )
    assert cacho("judge", "66612", "22346", "--config", path).status == 0


def test_a_long_hand_is_quoted_short(cacho):
    assert "has 3,000 dice" in one_line(cacho("judge", "1" * 3000, "22346"))


def test_an_endless_line_on_standard_input_is_not_held_in_memory():
    assert [len(line) for line in lines_of(io.BytesIO(b"a\n" + b"x" * 10**6 + b"\nbc"))] == [2, 8192, 2]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "device.cli", "judge", "66612", "22346"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT, check=False)
    assert (ran.returncode, ran.stderr) == (2, "cacho: the output cannot be written: the disk is full\n")


def test_a_file_name_cannot_drive_the_terminal(cacho, tmp_path):
    photo = min((FIXTURES / "rendered-match").glob("*.jpg"))
    ran = cacho("read", shutil.copy(photo, tmp_path / "a\x1b[2J\x9b\n.jpg"))
    assert (ran.status, ran.out.count("\n")) == (0, 1)
    assert r"a\x1b[2J\x9b\n.jpg" in ran.out


def test_invisible_marks_are_ignored_in_new_names():
    family = "👨\u200d👩\u200d👧"
    assert tidy_names(["\u202eAna\u200b", family, "علي"]) == ("Ana", family, "علي")
    assert folded("A\u00adna\u200d") == "ana"
    for names, why in ((["\u200b\u200d\u3164"], "bad-name"), (["Ana", "A\u200dna"], "same-name")):
        with pytest.raises(Refused, match=why):
            tidy_names(names)


@pytest.mark.parametrize("names", [("\u200b", "\u202eBeto"), ("Ana", "Ana\u200b")])
def test_names_that_the_release_took_still_open(rig_with, cacho, tmp_path, names):
    rig = rig_with(Setup(GAMES["futbol"], names, setup_of().house, leader=1))
    rig.type("2 throws 66612; 1 throws 22346; decide")
    assert Archive(rig.journal.folder).last_live().setup == rig.session.match.setup
    (tmp_path / "match.cacho").write_text(cacho("export").out, "utf-8")
    end = cacho("replay", tmp_path / "match.cacho", "--json").lines[-1]
    assert (tuple(end["players"]), end["hands"][0]["winner"]) == (names, 1)
    assert settings.parse(f'[play]\nplayers = ["{names[0]}", "{names[1]}"]').play.players == names


def spoilt(text):
    """The text with a few stretches replaced, by junk or by other parts of itself."""
    junk = st.text(max_size=4) | st.sampled_from([*text.split(), '"', "\n", "\x00", "9" * 30, "[", "²"])
    edits = st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 9), junk), min_size=1, max_size=3)

    def edited(changes):
        result = text
        for start, length, new in changes:
            result = result[:start] + new + result[start + length :]
        return result

    return edits.map(edited)


def parsed(parse, *args):
    """What it gives, or None if it refuses in plain words. Any other failure fails the test."""
    try:
        return parse(*args)
    except Refused as error:
        said = WORDS(error.message)
    assert "???" not in said
    assert said != ""
    return None


@given(spoilt((FIXTURES / "formats" / "match.cacho").read_text("utf-8")))
def test_any_record_is_refused_or_written_back_the_same(text):
    if read := parsed(record.read, text):
        assert record.read(record.write(read.setup, read.moves)) == read


@given(
    st.sampled_from(
        [
            "Ana keeps 11 throws 446",
            "set score 1-0 captain Ana ball 2",
            "Zoe joins after Ana",
            "2 fouls kept AKQJ9",
        ]
    ).flatmap(spoilt)
)
def test_any_line_is_refused_or_written_back_the_same(line):
    kinds = dice.POKER, dice.PIPS
    if move := parsed(lines.read, line, NAMES, kinds):
        assert lines.read(lines.write(move, NAMES), NAMES, kinds) == move


@given(st.text("123456AKQJT90akq ,;x", max_size=12) | spoilt("k k a q 10"))
def test_any_hand_is_refused_or_is_five_dice_of_one_kind(text):
    if hand := parsed(dice.parse, text, (dice.POKER, dice.PIPS), 5):
        assert (len(hand), dice.parse(hand, (dice.POKER, dice.PIPS))) == (5, hand)
        assert set(hand) <= set(dice.POKER) or set(hand) <= set(dice.PIPS)


USUAL = (FIXTURES / "formats" / "settings.toml").read_text("utf-8").splitlines()


@given(spoilt("\n".join(filter(None, (line.split("#")[0].strip() for line in USUAL)))))
def test_any_settings_are_refused_or_name_a_game(text):
    if loaded := parsed(settings.parse, text):
        assert loaded.play.game in GAMES
