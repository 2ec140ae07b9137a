"""The live chance, advice and the account, in real Chromium as a small phone and as a TV."""

from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import matches
from device.match import events
from rules.notation import lines
from tests.disputes.test_in_a_browser import look, visit
from tests.disputes.test_stepping_in import begin, key, small_phone, tap
from tests.helpers import NAMES

__all__ = ["small_phone"]
SHORT = "goals=2 volteos=1"
SOLVING_MS = 30_000


def type_in(served, text):
    served.do(lambda: served.rig.type(text))


def play_a_match(served):
    begin(served, "futbol", rules=SHORT)
    type_in(served, "Ana throws 12355")
    moves = matches.played(served.rig.game, (matches.hinted, matches.hinted), Random(3))
    type_in(served, ";".join(lines.write(move, NAMES) for move, _ in moves))


def fits(page, selector):
    return page.locator(selector).last.evaluate("one => one.scrollWidth <= one.clientWidth")


def test_the_live_chance_and_advice_are_the_tables_to_switch(page, served):
    begin(served, "futbol", rules=f"{SHORT} sit_down=off")
    visit(page, served, "set captain Ana volteos 1-0")
    expect(page.locator(".live p")).to_contain_text("71%Chance of winning29%", timeout=SOLVING_MS)
    expect(key(page, "what-is-best")).to_have_count(0)
    tap(page, "aid-advice")
    type_in(served, "Ana throws 12346; Beto throws 66623")
    tap(page, "what-is-best")
    expect(page.locator(".timeline li").first).to_contain_text("Advice was asked for Ana")
    served.do(lambda: served.rig.wait(1))
    expect(page.locator(".status .news")).to_contain_text("Best for Beto: keep 6 6 6")
    look(page, "live-chance")
    tap(page, "aid-chance")
    expect(page.locator(".live")).to_have_count(0)


def test_an_answer_about_a_score_sheet_comes_into_view(page, served):
    begin(served, "generala", seats=3)
    visit(page, served, "Ana throws 66662; decide")
    tap(page, "aid-advice", "what-is-best")
    expect(page.locator(".status .news")).to_be_in_viewport()


def test_the_play_by_play_stays_put_when_a_solve_ends(page, served):
    begin(served, "futbol", rules=SHORT)
    held = []
    page.route("**/api/account/*", lambda route: held.append(route))
    visit(page, served, "Ana throws 12346")
    top = key(page, "move-0").bounding_box()["y"]
    held.pop().continue_()
    page.unroute("**/api/account/*")
    expect(page.locator(".chance-bar")).to_be_visible(timeout=SOLVING_MS)
    assert key(page, "move-0").bounding_box()["y"] == pytest.approx(top, abs=2)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_account_opens_its_replays_follows_a_correction_and_is_saved(page, served, language):
    served.do(lambda: served.rig.do(events.Speak(language)))
    play_a_match(served)
    visit(page, served)
    expect(page.locator(".ledger dd").last).to_have_text("100.0", timeout=SOLVING_MS)
    assert fits(page, "html")
    with page.expect_download() as saved:
        tap(page, "save-account")
    assert Image.open(saved.value.path()).width == 1080
    tap(page, "turning-0")
    expect(page.locator("dialog.review .held")).to_have_count(2)
    tap(page, "close")
    loser = 1 - served.rig.game.winner
    type_in(served, f"set score {'0-2' if loser else '2-0'}")
    expect(page.locator(".ledgers .name").first).to_have_text(NAMES[loser])


def test_the_league_keeps_it_and_adds_it_up(page, served):
    play_a_match(served)
    winner = NAMES[served.rig.game.winner]
    begin(served, "generala")
    visit(page, served)
    tap(page, "league")
    page.locator(".past button").last.click()
    expect(page.locator("dialog .ledger dd").last).to_have_text("100.0", timeout=SOLVING_MS)
    tap(page, "close")
    page.locator("table").get_by_role("button", name=winner).first.click()
    expect(page.locator(".luck dd").last).to_have_text("1.00")


def test_on_the_tv_the_account_takes_turns_with_the_board(page, served):
    page.set_viewport_size({"width": 1280, "height": 720})
    begin(served, "futbol", rules=SHORT)
    page.clock.install()
    page.goto(f"http://{served.invitation.address}/tv")
    expect(page.locator(".chance-bar")).to_be_visible(timeout=SOLVING_MS)
    play_a_match(served)
    expect(page.locator(".cover .account")).to_be_hidden()
    page.locator(".cover .account").wait_for(state="attached")
    page.clock.fast_forward(11_000)
    expect(page.locator(".cover .ledger")).to_be_visible()
    assert fits(page, ".cover .fitted")
