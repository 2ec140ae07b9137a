import re
from typing import get_args

import msgspec
import pytest

from device.match.quoting import named
from device.service import settings
from device.text import LANGUAGES, PARTS, Words, catalogue, language_of
from rules import moves
from rules.rulings import Refused
from rules.setup import GAMES, house_for
from tests.helpers import ROOT


def test_the_commented_file_shows_every_key_with_its_default():
    text = re.sub(
        r"^# (\w+ = )", r"\1", (ROOT / "device/service/settings.toml").read_text(), flags=re.MULTILINE
    )
    loaded = settings.parse(text)
    assert msgspec.structs.replace(loaded, rules={}) == settings.Settings()
    assert all(house_for(game, *loaded.house_rules(name)) == house_for(game) for name, game in GAMES.items())
    for key, value in msgspec.to_builtins(settings.Settings()).items():
        assert all(f"\n{name} = " in text for name in (value if isinstance(value, dict) else [key]))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[display]\ndriver = "ssd1309"', "display.driver has a wrong value; valid: sh1106, ssd1306"),
        ("[camera]\nfps = 500", "camera.fps has a wrong value; valid: 5-60"),
        ("[pins]\ngoals = [2, 16]", "pins.goals has a wrong value; valid: [4-27, 4-27]"),
        ('sound = "yes"', "sound has a wrong value; valid: true, false"),
        ("[web]\nprot = 80", "unknown setting web.prot; choose from host, port, names"),
        ("[pins]\nbuzzer = 17", "pins: GPIO 17 is used twice"),
        (
            "[rules.futbol]\nbounce = 'high'",
            'rules.futbol: bounce cannot be "high"; choose from free, midfield',
        ),
        ("[rules.futbol]\ngoals = 1.5", "rules has a wrong value"),
        ("[rules.dudo]", "unknown setting rules.dudo; choose from futbol, cubilete"),
        ("version = 2", "version has a wrong value; valid: 1"),
        ("language = es", "not valid TOML: Invalid value (at line 1"),
    ],
)
def test_a_mistake_names_the_key_and_the_valid_values(text, said):
    with pytest.raises(Refused) as caught:
        settings.parse(text)
    assert Words("en")(caught.value.message).startswith(said)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_notepad_saves_them(tmp_path, encoding):
    (tmp_path / "s.toml").write_bytes('[play]\r\nplayers = ["Íñigo", "Zoë"]\r\n'.encode(encoding))
    assert settings.load(tmp_path / "s.toml").play.players == ("Íñigo", "Zoë")


def test_where_data_lives(tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "SERVICE_DATA", tmp_path / "service")
    assert settings.data_folder({"XDG_DATA_HOME": str(tmp_path)}) == tmp_path / "cacho"
    settings.SERVICE_DATA.mkdir()
    assert settings.data_folder({}) == tmp_path / "service"
    assert settings.data_folder({"CACHO_DATA": str(tmp_path)}) == tmp_path


def entries(language):
    text = "\n".join(catalogue(language, part) for part in PARTS)
    return re.findall(r"^([\w-]+) =(.*(?:\n[ }].*)*)", text, re.MULTILINE)


def test_both_languages_have_the_same_messages_with_the_same_arguments():
    spanish, english = (
        [(key, set(re.findall(r"\$\w+", body))) for key, body in entries(name)] for name in LANGUAGES
    )
    assert spanish == english
    assert len(dict(english)) == len(english)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_in_the_code_has_words(language):
    code = "\n".join(
        path.read_text()
        for folder in ("rules", "vision", "device")
        for path in (ROOT / folder).rglob("*.[pj][ys]")
    )
    used = set(re.findall(r'\b(?:say|Refused|Unusable|VisionError|words|t)\(\s*"([\w-]+)"', code))
    used |= set(re.findall(r'\b(?:rule|Illegal)\(\s*"[FC]\d+",\s*"([\w-]+)"', code))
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
        (moves.SetRight((2, 1), captain=1, ball=0), "sale Beto; Área de Ana; marcador 2-1"),
    ],
)
def test_a_correction_quotes_a_move_in_the_readers_language(move, spanish):
    assert Words("es")(named(move, "futbol"), ["Ana", "Beto"]) == spanish


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_move_can_be_quoted(language):
    kinds = re.findall(r"\[(\w+)\]", dict(entries(language))["move"])
    assert sorted(kinds) == sorted(kind.__name__ for kind in get_args(moves.Move))
