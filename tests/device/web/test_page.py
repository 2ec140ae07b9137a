"""The page in real Chromium, at the size of a phone."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from device.journal.match import Equipment
from device.match import events
from device.sim.tabletop import Moment
from rules.setup import Setup
from tests.rig import studio
from tests.seats import throw_from

HAND = "L throws 33356; R throws 44256; L gathers; R gathers"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking", "--disable-quic"]
        )


@pytest.fixture
def page(browser, served):
    tab, errors, asked = browser.new_page(viewport={"width": 390, "height": 800}), [], []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("request", lambda request: asked.append(request.url))
    yield tab
    tab.close()
    assert errors == []
    assert all(url.startswith(f"http://{served.invitation.address}/") for url in asked)


def test_follow_a_match_open_the_evidence_and_correct_a_die(page, served):
    page.goto(f"http://{served.invitation.address}/")
    served.do(lambda: served.rig.type("set ball 4"))
    served.do(lambda: served.rig.play(HAND))
    expect(page.locator(".cheer")).to_contain_text("GOAL!")
    expect(page.locator(".score output")).to_have_text("1 – 0")

    page.get_by_role("button", name="Trica beats Pair").click()
    expect(page.locator(".law").first).to_contain_text("Grande, Poker, Full")
    page.get_by_role("button", name="Enter the code").click()
    page.get_by_role("textbox", name="Table code").fill(served.access.code)
    page.keyboard.press("Enter")
    expect(page.locator("button.mark")).to_have_count(10)
    page.get_by_role("button", name="Die 2").click()
    page.locator("[data-key=face-4]").click()

    expect(page.locator(".score output")).to_have_text("0 – 0")
    expect(page.locator(".notes")).to_contain_text("Corrected: Beto's 2 was a 4")
    page.get_by_role("link", name="Device").click()
    expect(page.locator(".led").nth(4)).to_have_attribute("data-lit", "")
    assert served.rig.lit() == "....o.."


def test_a_foul_has_pictures_before_and_after(page, served):
    served.do(
        lambda: served.rig.play("L throws 55346; R throws 22346; R picks 346; R throws 345; R turns 3 2")
    )
    page.goto(served.invitation.link)
    page.get_by_role("button", name="Foul by Beto").click()
    expect(page.locator("figcaption")).to_have_text(["Before", "After"])
    page.get_by_role("button", name="Overrule").click()
    expect(page.locator(".news")).to_contain_text("Foul overruled")


def test_a_new_match_in_spanish_by_keyboard_with_names_that_stay_text(page, served):
    name = "<img src=x onerror=alert(1)>"
    page.goto(served.invitation.link)
    expect(page.locator(".awaited")).to_be_visible()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading")).to_have_text("New match")

    def tab_to(key, *then):
        while page.evaluate("document.activeElement.dataset.key") != key:
            page.keyboard.press("Tab")
        for press in then:
            page.keyboard.press(press)

    tab_to("game", "ArrowDown")
    tab_to("player-0")
    page.keyboard.type(name)
    tab_to("language", "Enter")
    expect(page.get_by_role("heading")).to_have_text("Nuevo partido")
    tab_to("start", "Enter")
    expect(page.locator(".awaited")).to_have_text(f"Tira {name}")
    expect(page.locator("nav a").first).to_have_text("Partido")
    assert (served.rig.game.name, page.locator("img").count()) == ("cubilete", 0)


def test_calls_questions_and_the_buttons(page, served):
    served.do(lambda: served.rig.type("1 awarded"))
    page.goto(served.invitation.link)
    page.get_by_role("button", name="Sit down: Ana").click()
    expect(page.locator(".news")).to_have_text("Ana calls a sit down")
    served.do(lambda: served.rig.play("L throws 6661; R throws 22346; L gathers; R gathers"))
    page.get_by_role("button", name="Ana won").click()
    expect(page.locator(".score output")).to_have_text("1 – 0")
    page.get_by_role("link", name="Device").click()
    with page.expect_response("**/api/order"):
        page.get_by_role("button", name="Hold").click()
    assert served.rig.session.snapshot.view.title.key == "menu-main"


def test_the_camera_and_the_league(page, served):
    served.do(
        lambda: served.rig.do(
            events.NewMatch(Setup.agree("futbol", ["Ana", "Beto"], rules=["goals=1"]), Equipment())
        )
    )
    served.do(lambda: served.rig.type("set ball 0"))
    served.do(lambda: served.rig.play("L throws 22346; R throws 11111; L picks 346; L throws 345"))
    page.goto(served.invitation.link)
    page.get_by_role("link", name="Camera").click()
    expect(page.locator(".mark")).to_have_count(10)
    expect(page.locator(".advice")).to_have_text("The picture is good")
    page.get_by_role("link", name="League").click()
    expect(page.locator("tbody tr").first).to_have_text("Beto11003")
    expect(page.locator(".chart").first).to_contain_text("Only 8 dice")


def test_it_recovers_by_itself_after_a_restart(page, served, rig_with):
    page.goto(served.invitation.link)
    expect(page.locator(".score output")).to_have_text("0 – 0")
    served.close()
    expect(page.locator("#offline")).to_be_visible()
    served.rig = rig_with(match=served.rig.journal.archive.last_live())
    served.rig.type("set score 2-1")
    served.start()
    expect(page.locator(".score output")).to_have_text("2 – 1")
    expect(page.locator("#offline")).to_be_hidden()
    page.get_by_role("button", name="Undo").click()  # the code still holds
    expect(page.locator(".score output")).to_have_text("0 – 0")


def test_the_camera_tab_says_whether_throws_count(page, served):
    page.goto(served.invitation.link)
    page.get_by_role("link", name="Camera").click()
    expect(page.locator(".counting")).to_have_text(
        "Throws don't count during the check, or while the Camera tab is open."
    )
    served.do(lambda: served.rig.type("1 throws 33356"))
    expect(page.locator(".counting")).to_contain_text("Throws count.")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".counting")).to_contain_text("Paused")


def test_the_camera_tab_shows_the_line_until_it_can_show_the_seats(page, served):
    served.do(lambda: served.rig.show(studio("pips").picture(Moment(()))))
    served.do(lambda: served.rig.type("1 awarded"))  # or no throw would count while the tab is open
    page.goto(served.invitation.link)
    page.get_by_role("link", name="Camera").click()
    expect(page.locator(".line")).to_have_count(1)
    served.do(lambda: throw_from(served.rig, (90, 270)))
    expect(page.locator(".name-tag")).to_have_text(["Ana", "Beto"])
    expect(page.locator(".line")).to_have_count(0)
    photo, ana, beto = page.evaluate(
        "[...document.querySelectorAll('.photo, .name-tag')].map((one) => one.getBoundingClientRect())"
    )
    assert (ana["top"], beto["bottom"]) == pytest.approx((photo["top"], photo["bottom"]), abs=4)


def test_a_box_is_tapped_and_later_moved_on_the_noughts_and_crosses_sheet(page, served):
    rig = served.rig
    served.do(lambda: rig.do(events.NewMatch(Setup.agree("alalay", ["Ana", "Beto"]), Equipment())))
    served.do(lambda: rig.type("Ana throws 22556; Ana turns 2; Ana turns 2"))
    page.goto(served.invitation.link)
    sheet = page.get_by_role("region", name="Ana")
    expect(sheet.locator(".offered")).to_have_text("Poker40")
    places = {
        cell.locator("small").inner_text(): cell.bounding_box() for cell in sheet.locator(".cell").all()
    }
    assert sorted(places, key=lambda name: (round(places[name]["y"]), places[name]["x"])) == [
        *("Ones", "Escalera", "Fours", "Twos", "Full", "Fives", "Threes", "Poker", "Sixes"),
        *("Grande", "Grande II"),
    ]

    sheet.get_by_role("button", name="Fives").click()
    expect(sheet.locator("output")).to_have_text("20")
    assert not rig.session.match.played[-1].corrected
    served.do(lambda: rig.type("Beto throws 12345; Ana throws 11234"))
    expect(sheet).to_have_attribute("aria-current", "true")
    sheet.get_by_role("button", name="Fives").click()
    page.get_by_role("dialog").get_by_role("button", name="Poker").click()
    expect(page.locator(".card output")).to_have_text(["40", "25"])
