import re

import pytest

from device.service.settings import Pins
from docs import wiring
from rules.notation import lines, record
from tests.helpers import NAMES, ROOT

PAGES = [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md"), *(ROOT / "seeds").glob("*/*.md")]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_wiring_picture_is_of_the_default_pins():
    assert wiring.PICTURE.read_text("utf-8") == wiring.drawing(Pins())
    assert {pin: use[0] for pin, use in wiring.uses(Pins()).items() if pin in (11, 32, 37)} == {
        11: "330 Ω, pitch LED 1 of 5, ground",
        32: "1 kΩ, buzzer, ground",
        37: "right button, ground",
    }


def test_the_notations_examples_are_notation():
    text = (ROOT / "docs" / "notation.md").read_text("utf-8")
    assert len(record.read(text.split("```")[1]).moves) == 4
    examples = re.findall(r"^\| `([^`:]+)` \|", text, re.MULTILINE)
    assert [lines.write(lines.read(line, NAMES[:3], ("123456",)), NAMES) for line in examples[1:4]] == [
        "Ana throws 23335",
        *examples[2:4],
    ]
    assert all(lines.read(line, NAMES[:3], ("123456",)) for line in examples)
