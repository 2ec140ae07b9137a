"""Stepping in from a small phone in real Chromium, while play goes on."""

import pytest
from playwright.sync_api import expect

from device.journal.match import Equipment
from device.match import events
from rules.rulings import say
from tests.bar import GATHER, R_AHEAD
from tests.disputes.test_in_a_browser import look, visit
from tests.helpers import setup_of

# Every tone that the page starts, in hertz.
LISTEN = """window.heard = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        heard.push(this.frequency.value);
        start.call(this, at);
    }"""
TICK, ASK, GOAL = 1760, 880, 784


@pytest.fixture(autouse=True)
def small_phone(page):
    page.set_viewport_size({"width": 320, "height": 568})


def key(page, name):
    return page.locator(f"[data-key='{name}']").last


def tap(page, *names):
    for name in names:
        key(page, name).click()


def watch(served, script):
    served.do(lambda: served.rig.watch(script))


def begin(served, game, seats=2, rules=""):
    served.do(lambda: served.rig.do(events.NewMatch(setup_of(game, rules, seats), Equipment())))


def test_score_ball_captain_and_volteos_are_set_by_touch_as_they_play_on(page, served):
    visit(page, served)
    watch(served, "L throws 66623")
    look(page, "board")
    tap(page, "set-right", "score-0")
    watch(served, "R throws 55124")
    look(page, "number")
    tap(page, "number-2", "ball-1", "captain-1", "volteos-1", "number-0")
    expect(key(page, "volteos-1")).to_contain_text("0")
    expect(key(page, "done")).to_be_in_viewport()
    look(page, "set-right")
    tap(page, "done")
    watch(served, GATHER + "R throws 11123")
    expect(page.locator(".score output")).to_have_text("2 – 0")
    game = served.rig.game
    assert (game.pitch.ball, game.pitch.captain, game.volteos, game.results) == (1, 1, (3, 0), ())


@pytest.mark.parametrize(
    ("game", "taps", "total"),
    [
        ("cubilete", ["number-7"], 7),
        *((game, ["number-130", "number-137"], 137) for game in ("alalay", "generala")),
    ],
)
def test_a_total_takes_four_taps_at_most_and_the_turn_two(page, served, game, taps, total):
    begin(served, game, 3)
    visit(page, served)
    watch(served, "L throws 22346")
    tap(page, "set-right", "score-1", *taps)
    tap(page, "captain-2")
    expect(key(page, "captain-2")).to_have_attribute("aria-pressed", "true")
    look(page, f"set-right-{game}")
    watch(served, "L gathers; L throws 11456")
    assert (served.rig.game.score, served.rig.game.dice[2]) == ((0, total, 0), "11456")


def test_both_meanings_of_giving_a_hand_are_offered_by_name(page, served):
    visit(page, served, "Ana throws 66623; Beto throws 55124")
    for title, winners in (("A hand that was missed", [1]), ("This hand was won by", [1, 1])):
        tap(page, "set-right")
        page.get_by_role("group", name=title).get_by_role("button", name="Beto").click()
        expect(page.locator("dialog")).to_have_count(0)
        assert [one.winner for one in served.rig.game.results] == winners


def test_the_dice_that_lie_there_are_shown_fixed_and_judged(page, served):
    visit(page, served, "pause")
    watch(served, "L throws 66623; R throws 5551")
    expect(page.locator(".awaited")).to_have_text("Paused")
    page.wait_for_function("import('/static/connection.js').then((it) => it.latest.state.reading.hands[1])")
    tap(page, "judge")
    expect(key(page, "judge-yes")).to_be_disabled()
    look(page, "judge")
    watch(served, GATHER)  # what was read stays on show
    tap(page, "read-1-4", "face-5", "judge-yes")
    expect(page.locator(".news")).to_have_text("Judged: Beto: Poker beats Trica")


def test_the_page_and_the_tv_ask_until_somebody_says(page, served):
    tv = page.context.browser.new_page(viewport={"width": 1280, "height": 720})
    tv.goto(f"http://{served.invitation.address}/tv")
    visit(page, served)
    watch(served, R_AHEAD + GATHER)
    served.do(lambda: served.rig.do(events.Unseen(served.rig.now, 25)))
    served.do(lambda: served.rig.wait(2))
    watch(served, "R throws 11123")
    for screen in (page.locator(".question"), tv.locator(".awaited")):
        expect(screen).to_contain_text("Is it 0-0, Ana's field?")
    expect(page.locator(".timeline .gap")).to_contain_text("play may be missing here")
    look(page, "unsure")
    look(tv, "unsure-tv")
    tap(page, "agree")
    expect(page.locator(".question")).to_have_count(0)
    expect(tv.locator(".awaited")).to_have_text("Ana to throw")
    tv.close()


@pytest.mark.parametrize("path", ["", "tv", "phone"])
def test_the_tick_the_question_and_the_goal_are_heard_until_it_is_muted(page, served, path):
    page.add_init_script(LISTEN)
    served.do(lambda: served.rig.type("set ball 4"))
    page.goto(f"http://{served.invitation.address}/{path}#{served.access.code}")
    page.locator(".awaited").click()  # a browser sounds nothing before a touch
    expect(key(page, "mute")).to_have_accessible_name("Mute the sound")
    for script, tone in (("L throws 66612", TICK), ("R throws 2234;" + GATHER, ASK)):
        watch(served, script)
        page.wait_for_function(f"() => heard.includes({tone})")
    served.do(lambda: served.rig.press("L"))
    page.wait_for_function(f"() => heard.includes({GOAL})")
    tap(page, "mute")
    heard = page.evaluate("heard.length")
    watch(served, "R throws 12345")
    expect(page.locator(".awaited")).to_have_text("Ana to throw")
    assert page.evaluate("heard.length") == heard


def test_the_tools_stay_put_and_a_control_that_has_just_moved_takes_no_tap(page, served):
    page.clock.install()
    visit(page, served, "1 awarded")
    expect(key(page, "move-0")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    places = [one.bounding_box() for one in page.locator(".tools button").all()]
    watch(served, "L throws 6661; R throws 22346;" + GATHER)
    expect(key(page, "answer-0")).to_have_css("pointer-events", "none")
    assert [one.bounding_box() for one in page.locator(".tools button").all()] == places
    look(page, "question")
    page.clock.resume()
    tap(page, "answer-0")
    expect(page.locator(".news")).to_have_text("Ana: awarded by the table")


def test_the_second_tap_of_a_double_tap_lands_on_nothing_and_striking_out_is_asked(page, served):
    visit(page, served, "Ana throws 66623")
    tap(page, "move-0", "die-0-0")
    page.wait_for_function("() => !document.querySelector('.settling')")
    page.evaluate("() => { window.taps = []; addEventListener('click', (it) => taps.push(it.target)) }")
    key(page, "face-3").dblclick(delay=60)
    expect(page.locator(".notes")).to_contain_text("6 was a 3")
    assert page.evaluate("taps.filter((it) => it.closest('button')).length") == 1
    tap(page, "move-0", "strike")
    expect(page.get_by_role("dialog", name="Strike it out?")).to_contain_text("Ana throws 23366")
    assert len(served.rig.session.match.played) == 1


def test_two_phones_enter_one_missed_move_once(page, served):
    other = page.context.browser.new_page()
    for phone in (page, other):
        visit(phone, served)
    for phone in (page, other):
        phone.get_by_text("Enter a missed move").click()
        phone.get_by_role("textbox").fill("Beto awarded")
        phone.keyboard.press("Enter")
        expect(phone.locator(".notes")).to_contain_text("the hand to Beto")
    expect(other.locator("#toast")).to_have_text("That has just been entered")
    assert len(served.rig.game.results) == 1
    other.close()


def test_a_half_tapped_throw_outlasts_a_change_of_tab_and_of_language(page, served):
    served.do(lambda: served.rig.do(events.Fault("camera", say("phone-silent"))))
    visit(page, served)
    tap(page, "tap-6", "tap-6", "league", "match", "tap-1", "language")
    expect(key(page, "match")).to_have_text("Partido")
    tap(page, "tap-2", "tap-3")
    expect(page.locator(".timeline")).to_contain_text("Ana tira 12366")


def test_evidence_is_not_saved_without_its_pictures_unwarned(page, served):
    served.do(lambda: served.rig.play("L throws 33356"))
    page.goto(f"http://{served.invitation.address}/")
    tap(page, "move-0", "save")
    page.get_by_role("dialog", name="Table code").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog", name="Without the pictures?")).to_be_visible()
    with page.expect_download():
        tap(page, "yes")


def test_a_last_missed_move_is_added_to_a_past_match(page, served):
    begin(served, "futbol", rules="goals=1")
    served.do(lambda: served.rig.type("set ball 4; Ana throws 66612"))
    begin(served, "cubilete")
    visit(page, served)
    tap(page, "league", "match-2")
    page.get_by_text("A last move was missed").click()
    page.get_by_role("textbox").fill("Ana awarded")
    page.keyboard.press("Enter")
    expect(page.locator("dialog h2").first).to_have_text("Ana: 1 · Beto: 0")


def test_earlier_rows_stay_open_and_in_place_as_play_goes_on(page, served, monkeypatch):
    monkeypatch.setattr("device.web.review.timeline.__defaults__", (20,))
    visit(page, served, "1 throws 12345; void;" * 15)
    tap(page, "earlier")
    key(page, "move-3").scroll_into_view_if_needed()
    place = key(page, "move-3").bounding_box()
    watch(served, "L throws 66623")
    expect(key(page, "move-30")).to_be_attached()
    assert key(page, "move-3").bounding_box() == pytest.approx(place, abs=1)


def test_an_old_turn_is_swapped_with_a_box_filled_since(page, served):
    begin(served, "generala")
    visit(
        page, served, "Ana throws 55523; Beto throws 12346; Ana throws 66655; Ana scores 6; Beto throws 22234"
    )
    tap(page, "box-0-5")
    look(page, "swap")
    page.get_by_role("button", name="Swap with Sixes").click()
    expect(page.locator(".card output")).to_have_text(["10", "6"])
