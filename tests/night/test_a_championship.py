"""A championship over three nights, as its organiser runs it from a small phone."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.device.cli.test_import import record
from tests.disputes.test_in_a_browser import look
from tests.helpers import NAMES
from tests.night.test_a_night import OVERFLOWING

LONG_NAMES = [f"{name} Fernández {surname}" for surname in ("Quispe", "de la Peña") for name in NAMES]
# The smallest letters of what is on show, as a share of the screen's height, and whatever is cut off.
LEGIBILITY = """() => {
    const shown = [...document.querySelectorAll(".fitted .name")].filter((name) => name.offsetParent);
    const letters = (name) => parseFloat(getComputedStyle(name).fontSize) * name.currentCSSZoom / innerHeight;
    const cut = shown.filter((name) => name.scrollWidth > name.clientWidth + 1
        || name.getBoundingClientRect().bottom > name.closest(".fitted").getBoundingClientRect().bottom + 1);
    const text = (names) => names.map((name) => name.textContent);
    return { least: Math.min(...shown.map(letters)), cut: text(cut), names: text(shown) };
}"""


class Organiser:
    def __init__(self, phone, title):
        self.phone, self.page, self.title = phone, phone.page, title

    def sheet(self):
        return self.page.locator("dialog").first

    def open(self):
        if not self.page.locator("dialog").count():
            self.phone.tap("league", f"championship-{self.title}")

    def close(self):
        self.sheet().locator("[data-key=close]").click()

    def tie(self, first, second):
        self.open()
        self.sheet().locator(".tie").filter(has_text=first).filter(has_text=second).click()
        return self.page.locator("dialog").nth(1)

    def enter(self, results):
        for first, score, second in map(str.split, results.split(";")):
            sheet = self.tie(first, second)
            for name, goals in zip((first, second), score.split("-"), strict=True):
                sheet.get_by_role("spinbutton", name=name).fill(goals)
            self.phone.tap("enter-result")
            expect(sheet).to_have_count(0)

    def play(self, winner, loser):
        self.tie(winner, loser).locator("[data-key=play-tie]").click()
        expect(self.page.locator(".target")).to_contain_text(self.title)
        wins(self.phone, winner, loser)


def wins(phone, winner, loser):
    for name in (winner, loser):
        expect(phone.page.locator(".top")).to_contain_text(name)
    for _ in range(3):
        phone.order(do="play", line=f"{winner} awarded")
    expect(phone.page.locator(".awaited")).to_contain_text(f"{winner} gana el partido")


def next_night(referee, phone):
    referee.close()
    referee.start()
    phone.tap("match")
    expect(phone.page.locator(".offer")).to_contain_text("Sigue la misma noche")
    phone.tap("new-night", "yes")
    expect(phone.page.locator(".offer")).to_be_empty()


def saved(phone, key, name, tmp_path):
    with phone.page.expect_download() as download:
        phone.tap(key)
    download.value.save_as(path := tmp_path / f"{name}.png")
    with Image.open(path) as picture:
        return picture.size


def test_six_people_over_three_nights(night, tmp_path):
    referee, phone, tv = night
    page, organiser = phone.page, Organiser(phone, "Copa Oruro")
    phone.tap("new")
    page.locator("[data-key=format]").select_option("round-robin")
    page.locator("[data-key=title]").fill("Copa Oruro")
    phone.tap("add", "add", "add", "rules")
    for place, name in enumerate(("Ana", "Beto", "Karo", "Dani", "Eva")):
        phone.name(place, name)
    page.locator("[data-key=goals]").fill("1")
    look(page, "championship-new")
    phone.tap("start")
    expect(tv.locator("aside h2")).to_have_text("Copa Oruro")

    organiser.play("Ana", "Beto")
    organiser.play("Karo", "Dani")
    organiser.enter("Eva 2-1 Ana")
    phone.tap("entrants", "add-late")
    page.get_by_role("textbox", name="Nombre").fill("Fito")
    page.keyboard.press("Enter")
    expect(organiser.sheet().locator(".tie")).to_have_count(15)
    organiser.close()
    phone.tap("new", "clear")  # a match on the side, between two whose tie is still to come
    phone.name(0, "Fito")
    phone.name(1, "Ana")
    phone.tap("start")
    wins(phone, "Fito", "Ana")

    next_night(referee, phone)
    phone.tap("league", "ui-players", "person-Karo", "rename")
    page.get_by_role("textbox", name="Nombre").fill("Caro")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    organiser.play("Caro", "Ana")
    organiser.play("Fito", "Beto")
    sheet = organiser.tie("Dani", "Eva")
    look(page, "championship-tie")
    sheet.get_by_role("button", name="Eva").click()
    expect(sheet).to_have_count(0)
    organiser.enter("Beto 3-0 Dani; Ana 2-0 Dani")
    phone.tap("entrants", "withdraw-Eva", "acts")  # a slip, which is taken back
    expect(page.locator(".acts li").first).to_contain_text("Eva se retira")
    phone.tap("take-back-0", "withdraw-Dani")
    expect(page.locator(".acts li").first).to_contain_text("Dani se retira")
    look(page, "championship-acts")
    organiser.close()

    next_night(referee, phone)
    organiser.enter("Caro 1-1 Eva; Beto 0-2 Caro; Beto 1-0 Eva; Ana 3-1 Fito; Fito 1-0 Caro")
    organiser.enter("Ana 0-1 Beto")  # the first night's result was the wrong way round
    organiser.play("Eva", "Fito")
    expect(tv.locator(".status .awaited")).to_have_text("Eva gana el partido. Caro gana Copa Oruro")

    phone.tap("league")
    expect(page.get_by_role("button", name="Copa Oruro: Caro")).to_be_visible()  # in the roll of champions
    organiser.open()
    by_goals, between_them = "por diferencia", "cara a cara"
    table = [  # played, won, goal difference, points
        ("Caro", by_goals, 5, 3, 3, 10),
        ("Eva", by_goals, 5, 3, 1, 10),
        ("Fito", between_them, 5, 3, -1, 9),
        ("Beto", between_them, 5, 3, 2, 9),
        ("Ana", "", 5, 2, 1, 6),
        ("Dani", "", 5, 0, -6, 0),
    ]
    expect(organiser.sheet().locator("tbody tr")).to_have_text(["".join(map(str, row)) for row in table])
    look(page, "championship-table")
    look(tv, "championship-tv")
    assert {saved(phone, key, key, tmp_path)[0] for key in ("save-table", "save-ties")} == {1080}

    phone.page.request.post(f"{referee.address}/api/order", data={"do": "speak", "language": "en"})
    expect(organiser.sheet()).to_contain_text("head to head")
    expect(tv.locator(".news")).to_have_text("Eva: awarded by the table")


@pytest.mark.parametrize("crowd", ["twelve at the table", "a bracket of sixteen"])
def test_the_tv_pages_through_what_it_cannot_show_large_enough(night, crowd):
    _, phone, tv = night
    tv.clock.install()
    tv.reload()
    if crowd == "twelve at the table":
        names = LONG_NAMES[-12:]
        phone.order(do="newmatch", setup={"game": "cubilete", "players": names}, equipment=["poker", "auto"])
    else:
        names, about = LONG_NAMES[-16:], {"setup": {"game": "futbol", "players": ["A", "B"]}, "equipment": []}
        phone.order(do="found", name="Copa", format="knock-out", entrants=[*zip(names)], **about)
    expect(tv.locator("main")).to_contain_text(names[-1])
    seen = set()
    for number in range(6):
        shown = tv.evaluate(LEGIBILITY)
        assert (shown["cut"], shown["least"] >= 1 / 45) == ([], True), shown
        seen |= set(shown["names"])
        look(tv, f"tv-{len(names)}-{number}")
        tv.clock.fast_forward(3500)
        tv.clock.fast_forward(3500)
    assert (seen >= set(names), tv.evaluate(OVERFLOWING)) == (True, 0)


def test_records_are_imported_and_a_month_and_a_result_are_shown(night, tmp_path):
    _, phone, _ = night
    page, many = phone.page, "".join(record(date=f"2026-03-14 20:{minute:02}") for minute in range(55))
    files = {
        "marzo.txt": many,
        "mal.txt": record().replace("11111", "1111"),
        "abril.txt": record("Peña", date="2026-04-01"),
    }
    phone.tap("league", "ui-import")
    page.locator("[data-key=import]").set_input_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode("cp1252")}
            for name, text in files.items()
        ]
    )
    expect(page.locator("details [role=status] p")).to_contain_text(
        ["55 partidos", "mal.txt: línea 8", "1 partido"]
    )
    page.locator("[data-key=month]").select_option("2026-04")
    expect(page.locator(".all_time tbody tr")).to_have_text(["Peña11003", "Beto10010"])
    look(page, "league-month")
    phone.tap("earlier-matches")
    expect(page.locator(".past li")).to_have_count(6)
    page.locator(".past button").last.click()
    assert saved(phone, "save-result", "save-result", tmp_path)[0] == 1080
