import re
from collections import Counter
from typing import get_args

import pytest

from device.match.quoting import named
from device.text import LANGUAGES, Words, files_in, language_of
from rules import moves
from tests.helpers import ROOT


def entries(language):
    text = "\n".join(file.read_text("utf-8") for file in files_in(language))
    return re.findall(r"^([\w-]+) =(.*(?:\n[ }].*)*)", text, re.MULTILINE)


def test_both_languages_have_the_same_messages_with_the_same_arguments():
    spanish, english = (
        [(key, set(re.findall(r"\$\w+", body))) for key, body in entries(name)] for name in LANGUAGES
    )
    assert spanish == english
    assert [key for key, count in Counter(key for key, _ in english).items() if count > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_in_the_code_has_words(language):
    code = "\n".join(
        path.read_text()
        for folder in ("rules", "vision", "device")
        for path in (ROOT / folder).rglob("*.[pj][ys]")
    )
    used = set(re.findall(r'\b(?:say|Refused|Unusable|VisionError|words|t)\(\s*"([\w-]+)"', code))
    used |= set(re.findall(r'\b(?:rule|Illegal)\(\s*"[A-Z]\d+",\s*"([\w-]+)"', code))
    assert len(used) > 200
    assert [key for key in used if Words(language)(key) == key] == []


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "es_BO.UTF-8"}, "es"),
        ({"LANG": "es_CU", "LC_ALL": "C"}, "en"),
        ({"LANG": "fr_FR"}, "en"),
        ({}, "en"),
    ],
)
def test_the_language_follows_the_locale(environment, language):
    assert language_of(environment) == language


@pytest.mark.parametrize(
    ("move", "spanish"),
    [
        (moves.Reroll(1, "11", "446"), "Beto repite y queda con 11446"),
        (moves.Despeje(0, "4"), "Ana despeja con un 4"),
        (moves.SetRight((2, 1), captain=1, ball=0), "sale Beto; marcador 2-1; Área de Ana"),
    ],
)
def test_a_correction_quotes_a_move_in_the_readers_language(move, spanish):
    assert Words("es")(named(move, "futbol"), ["Ana", "Beto"]) == spanish


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_move_can_be_quoted(language):
    kinds = re.findall(r"\[(\w+)\]", dict(entries(language))["move"])
    assert sorted(kinds) == sorted(kind.__name__ for kind in get_args(moves.Move))
