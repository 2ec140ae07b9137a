"""A whole night with no camera: the real command, and Chromium as a phone and as a TV."""

import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.device.web.test_page import browser  # noqa: F401
from tests.helpers import NAMES, ROOT

# Stands in for the browser's voices, which a test machine lacks.
VOICE = """
    window.heard = [];
    speechSynthesis.speak = (utterance) => heard.push(`${utterance.lang}: ${utterance.text}`);
    speechSynthesis.cancel = () => heard.push("cancel");
"""
LATEST = "import('/static/connection.js').then(({ latest }) => latest)"
OVERFLOWING = """[document.documentElement, ...document.querySelectorAll(".fitted")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth).length"""


class Referee:
    def __init__(self):
        with closing(socket.create_server(("127.0.0.1", 0))) as free:
            self.port = free.getsockname()[1]
        self.address, self.process = f"http://127.0.0.1:{self.port}", None

    def start(self, *flags):
        command = [sys.executable, "-m", "device.cli", "play", "--source", "none", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *flags], cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        )
        self.link = next(found[0] for line in self.process.stderr if (found := re.search(r"http\S+", line)))

    def close(self):
        """As a power cut would."""
        self.process.kill()
        self.process.communicate()


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, *keys):
        for key in keys:
            self.page.locator(f'[data-key="{key}"]').click()

    def name(self, place, name):
        self.page.locator(f"[data-key=player-{place}]").fill(name)

    @contextmanager
    def moving(self):
        """Waits, as a player does, until the page shows the move."""
        latest = self.page.evaluate_handle(LATEST)
        before = latest.evaluate("latest => latest.state.version")
        yield
        self.page.wait_for_function("([latest, old]) => latest.state.version !== old", arg=[latest, before])

    def throws(self, player, dice):
        expect(self.page.locator(".taps h2")).to_have_text(f"Tira {player}")
        with self.moving():
            self.tap(*(f"tap-{face}" for face in dice))

    def stands(self, player):
        with self.moving():
            self.page.locator(".taps").get_by_role("button", name=f"{player} se planta").click()

    def hand(self, winner, loser):
        self.throws(winner, "66632")
        self.throws(loser, "22346")
        self.stands(loser)

    def order(self, **order):
        with self.moving():
            assert self.page.request.post(f"{self.page.url.split('#')[0]}api/order", data=order).ok


@pytest.fixture
def night(browser):  # noqa: F811
    errors, referee = [], Referee()
    phone, tv = (
        browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        for width, height in ((320, 640), (1280, 720))
    )
    for page in (phone, tv):
        page.on("pageerror", errors.append)
    with closing(referee), closing(phone), closing(tv):
        referee.start("--lang", "es")
        tv.add_init_script(VOICE)
        tv.goto(f"{referee.address}/tv")
        phone.goto(referee.link)
        expect(phone.locator(".awaited")).to_be_visible()
        yield referee, Phone(phone), tv
    assert errors == []


def rows(table):
    return table.locator("tbody tr")


def test_a_night_of_six_people(night):
    referee, phone, tv = night
    page = phone.page
    tv.get_by_role("button", name="Activar la voz").click()

    phone.tap("new", "add", "add")
    for place, name in enumerate(("Beto", "Ana", "Karo", "Dani")):
        phone.name(place, name)
    phone.tap("up-1", "rules")
    page.locator("[data-key=goals]").fill("100")
    phone.tap("rules", "start")
    expect(page.locator("#toast")).to_contain_text("Goles para ganar")
    page.locator("[data-key=goals]").fill("1")
    expect(page.locator("[data-key=preset]")).to_have_value("Las nuestras")
    phone.tap("start")
    expect(tv.locator(".next")).to_have_text("Sigue Karo")
    expect(tv.locator(".target")).to_have_text("Fútbol Cacho · A 1 gol")

    # Ana beats Beto, who wastes a re-roll and a volteo on the way.
    phone.throws("Ana", "66632")
    phone.throws("Beto", "22346")
    phone.tap("held-0-2", "held-0-3", "tap-5", "tap-1")
    expect(page.locator(".news").first).to_contain_text("Beto repite 2")
    phone.tap("held-0-0", "turn")
    expect(page.locator(".news").first).to_contain_text("Volteo de Beto")
    phone.stands("Beto")
    phone.hand("Ana", "Beto")
    phone.hand("Ana", "Beto")
    expect(tv.locator(".cheer")).to_contain_text("Ana")
    expect(tv.locator(".awaited")).to_have_text("Ana gana el partido. Siguen Ana y Karo")
    expect(page.locator(".timeline")).not_to_contain_text("corregido")
    assert tv.evaluate("heard.at(-1)").startswith("es: Ana: Trica gana a Par. ¡Gol de Ana! 1-0")

    # The power goes in Karo's match with Ana.
    phone.tap("pad-1")
    phone.hand("Karo", "Ana")
    expect(tv.locator(".awaited")).to_have_text("Tira Karo")
    referee.close()
    expect(tv.locator("#offline")).to_be_visible()
    referee.start()
    expect(page.locator(".offer")).to_contain_text("Sigue la misma noche")
    expect(tv.locator(".next")).to_have_text("Sigue Dani")
    phone.hand("Karo", "Ana")
    phone.hand("Karo", "Ana")
    expect(tv.locator(".awaited")).to_have_text("Karo gana el partido. Siguen Dani y Karo")
    phone.tap("pad-1")
    for _ in range(3):
        phone.hand("Karo", "Dani")
    expect(tv.locator(".awaited")).to_have_text("Karo gana el partido. Siguen Beto y Karo")

    # Cubilete, with Karo now spelt right, and Fito late.
    phone.tap("new", "clear")
    phone.name(0, "Caro")
    phone.name(1, "Eva")
    phone.tap("known-Ana")
    page.locator("[data-key=game]").select_option("cubilete")
    phone.tap("rules")
    page.locator("[data-key=patas]").fill("3")
    phone.tap("start")
    phone.throws("Caro", "QQJT9")
    phone.tap("seats")
    page.get_by_role("textbox", name="Nombre").fill("Fito")
    page.keyboard.press("Enter")
    expect(tv.locator(".seat .name")).to_have_text(["Caro", "Eva", "Ana", "Fito"])
    phone.stands("Caro")
    page.get_by_role("button", name="Eva pasa").click()
    phone.throws("Ana", "KKKT9")
    phone.stands("Ana")
    phone.throws("Ana", "JJT9K")
    phone.stands("Ana")
    phone.throws("Fito", "KKKKK")
    expect(tv.locator(".awaited")).to_have_text("Fito gana el partido")

    phone.tap("league")
    page.locator(".tonight [data-key=player-Karo]").click()
    phone.tap("rename", "known-Caro", "yes")
    expected = ["Caro32016", "Fito11003", "Ana31023", "Beto10010", "Dani10010", "Eva10010"]
    expect(rows(page.locator(".tonight"))).to_have_text(expected)
    expect(rows(page.locator(".all_time"))).to_have_text(expected)
    expect(rows(tv)).to_have_text(["Caro326", "Fito113", "Ana313", "Beto100", "Dani100", "Eva100"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Esta noche: CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[:2] == [
        "nombre,jugados,ganados,empatados,perdidos,puntos",
        "Caro,3,2,0,1,6",
    ]

    phone.tap("new-night", "yes")
    expect(rows(tv)).to_have_count(0)
    expect(rows(page.locator(".all_time"))).to_have_count(6)
    phone.tap("language")  # the phone that renewed the code is still in
    expect(tv.locator(".awaited")).to_have_text("Fito wins the match")


def test_a_match_in_play_is_not_lost_and_a_corrected_goal_is_not_spoken(night):
    _, phone, tv = night
    tv.get_by_role("button", name="Activar la voz").click()
    phone.order(do="play", line="fija pelota 4")
    phone.hand("Jugador 1", "Jugador 2")
    expect(tv.locator(".cheer")).to_contain_text("¡GOOOL!")
    phone.tap("undo")
    expect(tv.locator(".score output")).to_have_text("0 – 0")
    cancelled, said = tv.evaluate("heard.slice(-2)")
    assert (cancelled, "1-0" in said, tv.locator(".cheer").count()) == ("cancel", False, 0)

    phone.tap("redo", "new", "start", "no", "start", "yes")
    expect(tv.locator(".score output")).to_have_text("0 – 0")
    phone.tap("league")
    phone.page.get_by_role("button", name="Jugador 1: 1 · Jugador 2: 0").click()
    phone.tap("take-up")
    expect(tv.locator(".score output")).to_have_text("1 – 0")


def test_a_half_tapped_throw_outlasts_what_another_phone_does(night):
    _, phone, _ = night
    phone.tap("tap-6", "tap-6", "tap-6")
    phone.order(do="play", line="fija pelota 4")
    phone.throws("Jugador 1", "32")
    expect(phone.page.locator(".news").first).to_contain_text("23666")


def test_the_tv_fits_two_to_twelve_players_with_no_controls(night):
    _, phone, tv = night
    tv.get_by_role("button").click()
    for game, kit in phone.page.evaluate("fetch('/api/wording').then((reply) => reply.json())")[
        "games"
    ].items():
        for count in {2, min(7, kit["seats"][1]), kit["seats"][1]}:
            players = [f"{name} Fernández" for name in NAMES[:count]]
            phone.order(do="new", game=game, players=players, rules=[], dice=kit["dice"][0], sets="auto")
            expect(tv.locator(".target")).to_contain_text(kit["name"])
            expect(tv.locator(".stage")).to_contain_text(players[-1])
            for width, height in ((1920, 1080), (1280, 720)):
                tv.set_viewport_size({"width": width, "height": height})
                tv.wait_for_function(f"() => {OVERFLOWING} === 0")
                expect(tv.locator(".awaited")).to_be_in_viewport(ratio=1)
    assert (tv.get_by_role("button").count(), tv.locator(".watch img").evaluate("qr => qr.complete")) == (
        0,
        True,
    )
