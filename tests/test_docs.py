import doctest
import re

import pytest

from device.service.settings import Pins
from docs import wiring
from rules.notation import lines, record
from tests.helpers import NAMES, ROOT

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"), *(ROOT / "seeds").glob("*/*.md")]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"


def test_the_worked_example(monkeypatch):
    monkeypatch.chdir(ROOT)
    ran = doctest.testfile("docs/a-throw.md", module_relative=False, encoding="utf-8")
    assert (ran.failed, ran.attempted > 20) == (0, True)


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
