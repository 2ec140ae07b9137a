"""Disputes, settled on a phone in real Chromium."""

import os
from dataclasses import replace

from PIL import Image
from playwright.sync_api import expect

from device.journal.match import Equipment
from device.match import events
from rules.setup import GAMES, Setup
from tests.helpers import setup_of
from tests.rig import acted, studio
from vision.sources.recorded import Frame
from vision.tracking.reel import Reel


def film(rig, script):
    """As `Rig.play`, with the tables before each one as its replay."""
    reel = Reel()
    for moment in acted(rig.tabletop, script):
        image = studio("pips").picture(moment)
        for event in rig.camera_events.see(Frame(image, rig.now, still=True)):
            rig.do(replace(event, clip=reel.clip(rig.now)) if isinstance(event, events.Seen) else event)
        reel.add(image, rig.now)
        rig.wait(2)


def look(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def visit(page, served, typed=""):
    if typed:
        served.do(lambda: served.rig.type(typed))
    page.goto(served.invitation.link)
    expect(page.locator(".awaited")).to_be_visible()


def correct(page, old, new, hand=0):
    page.locator(".held").nth(hand).get_by_role("button", name=old).first.click()
    page.locator(f"[data-key=face-{new}]").click()


def strike(page):
    page.locator("[data-key=strike]").click()
    page.locator("[data-key=yes]").click()


def test_a_foul_is_replayed_stepped_through_and_saved(page, served):
    served.do(
        lambda: film(served.rig, "L throws 55346; R throws 22346; R picks 346; R throws 345; R turns 3 2")
    )
    visit(page, served)
    page.get_by_role("button", name="Foul by Beto").click()
    foul = page.locator("figure").last
    foul.scroll_into_view_if_needed()
    expect(foul.locator("canvas")).to_be_visible()  # it plays unasked
    expect(foul.locator("canvas")).to_be_hidden()  # and ends on the dice as read
    assert sorted(foul.locator(".mark").all_inner_texts()) == list("22245")
    foul.get_by_role("button", name="A frame back").click()
    expect(foul.locator("output")).to_have_text("−2.0 s")
    look(page, "foul")
    foul.get_by_role("button", name="Slow motion").click()
    expect(foul.get_by_role("button", name="Stop the replay")).to_be_visible()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save to send").click()
    with Image.open(saving.value.path()) as card:
        assert (card.format, card.width, card.height > 1500) == ("JPEG", 1080, True)
        if folder := os.environ.get("SCREENSHOTS"):
            card.save(f"{folder}/card.png")


def test_each_hand_has_its_picture_whose_marks_follow_corrections(page, served):
    served.do(lambda: film(served.rig, "L throws 33356; R throws 44256"))
    visit(page, served, "Ana throws 11123")
    for old, then in (("2", "Beto: "), ("5", "Beto: Poker")):
        page.locator("[data-key^=verdict]").click()
        expect(page.locator(".held")).to_have_count(2)
        beto = page.locator("figure").nth(1)
        if old == "5":
            expect(beto.get_by_role("button", name="Die 4")).to_have_count(3)
            look(page, "hands")
        beto.get_by_role("button", name=f"Die {old}").click()
        page.locator("[data-key=face-4]").click()
        expect(page.locator("[data-key^=verdict]")).to_contain_text(then)


def test_a_correction_holds_while_they_play_on_and_asks_before_dropping(page, served):
    visit(page, served, "Ana throws 66623; Beto throws 55124")
    page.get_by_role("button", name="Beto throws 12455").click()
    served.do(lambda: served.rig.type("Beto keeps 55 throws 346"))
    correct(page, "6", "1", hand=1)
    expect(page.locator(".notes")).to_contain_text("Ana's 6 was a 1")

    page.get_by_role("button", name="Beto throws 12455").click()
    strike(page)
    expect(page.get_by_text("A later move no longer fits")).to_be_in_viewport()
    look(page, "question")
    page.get_by_role("button", name="Leave it").click()
    expect(page.locator("dialog")).to_have_count(1)
    strike(page)
    page.get_by_role("button", name="Drop it").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert served.rig.game.dice == ("12366", None)


def test_a_missed_move_is_put_into_a_finished_match_and_the_league_follows(page, served):
    served.do(lambda: served.rig.do(events.NewMatch(setup_of(rules="goals=1"), Equipment())))
    visit(page, served, "set ball 4; Ana throws 66612; Beto throws 22346; decide; Ana throws 12345")
    page.get_by_role("link", name="League").click()
    expect(page.locator(".tonight tbody tr").first).to_contain_text("Ana")
    page.locator("[data-key=match-2]").click()
    page.locator(".timeline").get_by_role("button", name="Goal by Ana").click()
    page.get_by_text("A move was missed before this one").click()
    page.get_by_role("textbox").fill("Beto keeps 22 throws 222")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Beto: Grande")).to_be_visible()
    expect(page.locator("dialog h2").first).to_have_text("Ana: 0 · Beto: 0")
    look(page, "past")
    expect(page.locator(".tonight tbody tr")).to_have_count(0)  # nobody has won it any more
    page.get_by_role("button", name="Undo the last correction").click()
    expect(page.locator(".tonight tbody tr").first).to_contain_text("Ana")


def test_a_double_tap_counts_once_and_back_closes_a_sheet(page, served):
    visit(page, served, "Ana throws 66623; Beto throws 55124")
    page.get_by_role("button", name="Undo").dblclick(delay=80)
    expect(page.locator(".news")).to_have_text("Undone: Beto throws 12455")
    page.get_by_role("button", name="Ana throws").click()
    page.locator(".held button").first.click()
    for left in (1, 0):
        page.go_back()
        expect(page.locator("dialog")).to_have_count(left)
    page.get_by_role("button", name="Pause").dblclick(delay=80)
    expect(page.locator(".awaited")).to_have_text("Paused")
    assert len(served.rig.session.match.played) == 1
    expect(page.locator(".awaited")).to_be_visible()


def test_a_referee_that_stops_answering_does_not_look_live(page, served):
    visit(page, served)
    served.answering = False
    expect(page.locator("#offline")).to_be_visible(timeout=5000)
    expect(page.locator("main")).to_have_css("opacity", "0.35")
    served.answering = True
    expect(page.locator("#offline")).to_be_hidden()


def test_nor_does_one_that_falls_silent(page, served, monkeypatch):
    monkeypatch.setattr("device.web.live._HEARTBEAT_S", 60)
    page.clock.install()
    visit(page, served)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 4.5"))
    expect(page.locator("#offline")).to_be_visible(timeout=900)


def test_no_name_turns_the_dice_or_the_score(page, served):
    setup = Setup(GAMES["futbol"], ("\u202eAna", "علي"), setup_of().house)
    served.do(lambda: served.rig.do(events.NewMatch(setup, Equipment())))
    visit(page, served, "set ball 0; 1 throws 12346; 2 throws 55566; decide")
    expect(page.locator(".timeline button")).to_have_count(4)
    look(page, "names")
    lefts = """text => {
        const letters = text.firstChild, range = document.createRange();
        return [...letters.data.matchAll(/[0-9]|G|ع/g)].map(({index}) => {
            range.setStart(letters, index);
            range.setEnd(letters, index + 1);
            return range.getBoundingClientRect().left;
        });
    }"""
    for row in page.locator(".timeline button > span").all()[:3]:
        places = row.evaluate(lefts)[:4]
        assert len(places) == 4
        assert places == sorted(places)
