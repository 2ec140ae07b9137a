"""No English reaches a Spanish table."""

import os
import re
import sqlite3
import sys

import pytest

from device.cli.arguments import COMMANDS
from device.journal.match import Equipment
from device.match import events
from device.service import settings
from device.service.parts import Part
from device.text import Words, files_in
from device.web import views
from rules.notation import lines
from rules.rulings import Refused
from rules.setup import GAMES, Setup
from tests.helpers import ROOT
from tests.rules.test_properties import steps

# The two languages share these, or the table says them as they are.
SHARED = """
    as bar bus cable español has he me no son use pts real error final local control normal general total
    video color natural original virtual cacho futbol cubilete oruro cuba bolivia ii alalay generala
    carabina despeje volteo volteos pata patas grande trica escalera full poker doble sit down decide min
    balas tontos trenes cuadras quinas senas de mano servida dormida naturales gallegos negros dani ana beto
    english oled led gpio sda scl qr csv json jpeg toml pin pi raspberry numpy onnxruntime opencv picamera
    lgpio python web id kkaq mb cm khz ctrl usb rtsp mjpeg http https terminal libcamera zip
"""
# What a user types or a program is called: a flag, a setting, a path, a command.
NOT_PROSE = re.compile(
    r"--source \w+|^ *pins:|--[\w-]+|\{[\w,]+\}|\S*\w[._/]\w\S*"
    r"|sudo [^,\n]*|cacho \w+|rpicam-\S+|i2cdetect|python3-\S+|\(pips\)"
    rf"|\b(camera|phone|keyboard|none)\b(?= \(|,)|^ +({'|'.join(COMMANDS)})\b",
    re.MULTILINE,
)


def prose_of(language):
    text = "\n".join(file.read_text("utf-8") for file in files_in(language))
    return re.sub(
        r"^#.*|^[\w-]+ =|\$[\w-]+|\*?\[[\w-]+\]|\{ [\w-]+ \}|NUMBER\(.*?\)", " ", text, flags=re.MULTILINE
    )


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", NOT_PROSE.sub(" ", text).lower()))


ENGLISH = words_in(prose_of("en")) - set(SHARED.split())


def english_in(text):
    return sorted(words_in(text) & ENGLISH)


def test_the_spanish_messages():
    assert {"the", "throw", "wins"} <= ENGLISH
    assert english_in(prose_of("es")) == []


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_help(cacho, command):
    ran = cacho(*command.split(), "--help", "--lang", "es")
    assert (ran.status, ran.out[:4], english_in(ran.out)) == (0, "uso:", [])


@pytest.mark.parametrize(
    "mistake",
    [
        "",
        "play --port x",
        "play --port",
        "play --x",
        "read",
        "judge 11111 22222 --rule x=1",
        "judge 11111 22222 --rule empate=x",
        "judge 11111 22222 --preset x",
        "judge AAAAA KKKKK --game cubilete --rule empates=x",
        "replay /",
        "players x",
    ],
)
def test_mistakes_in_a_command(cacho, monkeypatch, mistake):
    monkeypatch.setenv("LANGUAGE", "es")
    ran = cacho(*mistake.split())
    assert (ran.status, english_in(ran.err)) == (2, [])


@pytest.mark.parametrize(
    ("failing", "spanish", "english"),
    [
        (lambda: os.close(-1), "error EBADF", "Bad file descriptor"),
        (lambda: __import__("no_such_driver"), "falta instalar su programa", "No module named"),
        (lambda: sqlite3.connect("/no/such/folder"), "no se deja abrir", "unable to open"),
    ],
)
def test_what_a_library_says_of_a_fault(failing, spanish, english):
    faults = []
    Part("oled", failing, faults.append).use(0, bool)
    (fault,) = faults
    assert Words("es")(fault.message).endswith(f"no funciona: {spanish}")
    assert english in Words("en")(fault.message)


@pytest.mark.parametrize(
    ("text", "place"), [("\nlanguage = es", "2, columna 12"), ('language = "es', "1, columna 15")]
)
def test_a_settings_file_that_is_not_toml(text, place):
    with pytest.raises(Refused) as refused:
        settings.parse(text)
    assert Words("es")(refused.value.message) == f"no es TOML válido: línea {place}"


def test_the_keyboard_and_what_is_stored(cacho, monkeypatch, tmp_path):
    typed = (
        "ayuda;x;fija x;1 falta x;1 guarda 1;Dani entra x;fija marcador 2-0 pelota 4 capitán 1;1 tira 11111"
    )
    (tmp_path / "typed").write_text(
        f"{typed};1 tira 11111;1 falta cambio 11112;deshacer;1 gana".replace(";", "\n"), "utf-8"
    )
    monkeypatch.setenv("LANGUAGE", "es")
    with (tmp_path / "typed").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        runs = [cacho("play", "--source", "keyboard")]
    commands = ("history", "league", "league --csv", "players", "export --spanish", "export --csv --spanish")
    runs += [cacho(*command.split()) for command in commands]
    assert "se planta" in runs[0].out
    assert [english_in(ran.out + ran.err) for ran in runs] == [[]] * len(runs)


@pytest.mark.parametrize("game", GAMES)
def test_what_the_page_shows_of_a_match(rig_with, game):
    setup = Setup.agree(game, ["Player 1", "Player 2"])
    rig, shown = rig_with(setup, Equipment.usual(setup.game), language="es"), []
    for _, move, _, _ in steps(setup, seed=2, count=40):
        rig.session.handle(events.Play(lines.write(move, rig.session.match.players)))
        state = views.state(rig.session.snapshot)
        shown += [*state["players"], *state["speech"], state["awaited"], state["news"] or "", state["target"]]
    assert english_in(" ".join(shown)) == []


def test_the_scripts_hold_no_words_of_their_own():
    """Text goes into an element only through `t`, or from the referee."""
    scripts = "\n".join(path.read_text("utf-8") for path in (ROOT / "device").rglob("*.js"))
    literals = re.findall(r'(?:\}, |"aria-label": |alt: |toast\()"([^"]+)"', scripts)
    assert english_in(" ".join(literals)) == []
