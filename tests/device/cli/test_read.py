"""`cacho read` says why it doubts, and what would help."""

from random import Random
from typing import get_args

import cv2
import pytest

from device.sim.tabletop import Tabletop
from device.text import LANGUAGES, Words
from tests.rig import acted, studio
from vision.table import Doubt


def photo(folder, faces):
    moment = next(acted(Tabletop(Random(3)), f"L throws {faces}"))
    cv2.imwrite(str(folder / "dice.png"), studio("pips").picture(moment)[:, :640])
    return folder / "dice.png"


def test_a_sure_reading_has_no_doubts(tmp_path, cacho):
    (reading,) = cacho("read", photo(tmp_path, "45"), "--json").lines
    assert (reading["doubts"], [die["doubt"] for die in reading["dice"]]) == ([], [None, None])
    assert cacho("read", tmp_path / "dice.png").out.count("\n") == 1


def test_each_reason_is_given_once_in_words_and_in_json(tmp_path, cacho):
    (reading,) = cacho("read", photo(tmp_path, "45"), "--dice", "poker", "--json").lines
    assert [die["doubt"] for die in reading["dice"]] == ["unlike", "unlike"]
    (doubt,) = reading["doubts"]
    assert (doubt["doubt"], "cacho teach --dice poker" in doubt["text"]) == ("unlike", True)
    lines = cacho("read", tmp_path / "dice.png", "--dice", "poker").out.splitlines()
    assert lines[1:] == [f"  {doubt['text']}"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_doubt_has_words_of_its_own(language):
    reasons = [*get_args(Doubt), "covered", "uncounted"]
    assert len({Words(language)("doubt", why=why, faces="5?", dice="pips") for why in reasons}) == len(
        reasons
    )
