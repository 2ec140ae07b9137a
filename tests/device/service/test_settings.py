import re
from dataclasses import asdict

import msgspec
import pytest

from device.service import settings
from device.text import Words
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
    for name, game in GAMES.items():
        assert set(loaded.rules[name]) - {"preset"} == set(asdict(house_for(game)))
    for key, value in msgspec.to_builtins(settings.Settings()).items():
        assert all(f"\n{name} = " in text for name in (value if isinstance(value, dict) else [key]))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[display]\ndriver = "ssd1309"', "display.driver has a wrong value; valid: sh1106, ssd1306"),
        ("[camera]\nfps = 500", "camera.fps has a wrong value; valid: 5-60"),
        ("[camera]\nfps = 12.5", "camera.fps takes no decimals; valid: 5-60"),
        ("[play]\nstillness_s = nan", "play.stillness_s has a wrong value; valid: 3-600"),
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
    assert settings.data_folder() == tmp_path / "data"
    for name in ("CACHO_DATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert settings.data_folder() == tmp_path / ".local/share/cacho"
    assert settings.users_file() == tmp_path / ".config/cacho/settings.toml"
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert settings.data_folder() == tmp_path / "cacho"
    settings.SERVICE_DATA.mkdir()
    assert settings.data_folder() == tmp_path / "service"


def test_seconds_may_have_decimals():
    loaded = settings.parse("[play]\nstillness_s = 12.5\n[display]\ndim_after_s = 0.5")
    assert (loaded.play.stillness_s, loaded.display.dim_after_s) == (12.5, 0.5)
