"""Chromium as the phone. Each picture stays until the referee has read it, so no machine is too slow."""

import time
from itertools import product

import cv2
from playwright.sync_api import expect

from tests.helpers import FIXTURES
from tests.phone import match
from tests.phone.conftest import PATIENCE_MS

FPS = 4
TEN_DICE = cv2.imread(str(FIXTURES / "rendered-match" / "002.jpg"))
BOXES = "(all) => all.map((s) => [...document.querySelectorAll(s)].map((e) => e.getBoundingClientRect()))"
COUNT_WAKE_LOCKS = "window.wakeLocks = 0; WakeLock.prototype.request = async () => window.wakeLocks++;"
# The page asks for its camera again each second, so five refusals are long enough to be a blind spell.
LOSE_THE_CAMERA = """() => {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  let refusals = 5;
  navigator.mediaDevices.getUserMedia = (wanted) =>
    refusals-- > 0 ? Promise.reject(new DOMException("in use", "NotReadableError")) : open(wanted);
  document.querySelector("video").srcObject.getTracks()[0].stop();
}"""


def wait_until_read(phone, dice):
    deadline, wanted = time.monotonic() + PATIENCE_MS / 1000, sorted(die.face for die in dice)
    while True:
        seen = phone.evaluate("fetch('/api/camera.json').then((reply) => reply.json())")
        if (
            seen.get("settled")
            and "covered" not in seen["advice"]
            and sorted(die["face"] for die in seen["dice"] if die["sure"]) == wanted
        ):
            return
        assert time.monotonic() < deadline, f"{wanted} was never read: {seen}"
        phone.wait_for_timeout(1000 / FPS)


def skip_the_check(phone):
    expect(phone.locator(".awaited")).to_have_text("Aiming the camera: throws don't count")
    phone.get_by_role("button", name="Skip the check").click()
    expect(phone.locator(".counting [data-key=pause]")).to_be_visible()


def test_a_whole_match_comes_out_right_through_a_lost_network_and_a_sleeping_camera(
    film, referee_with, new_phone
):
    studio, (moments, hands) = match.studio(), match.played()
    film.write([studio.picture(moments[0])], FPS)
    referee = referee_with(*match.FLAGS)
    phone = new_phone(referee.link)
    skip_the_check(phone)
    for number, moment in enumerate(moments):
        if number == 5:
            phone.context.set_offline(True)
            expect(phone.locator(".advice[data-name=fault]")).to_be_visible()
        if number == 8:  # a re-roll
            phone.evaluate(LOSE_THE_CAMERA)
        film.write([studio.picture(moment)], FPS)
        if number == 5:
            phone.context.set_offline(False)
        wait_until_read(phone, moment.dice)
    expect(phone.locator(".awaited")).to_contain_text("I may have missed play. Is it 1-0")
    end = referee.end()
    assert (end["hands"], end["over"], end["fouls"], end["questions"]) == (hands, True, 0, 0)
    assert end["unsure"]


def test_what_the_phone_and_the_camera_tab_show(film, referee_with, new_phone):
    film.write([TEN_DICE], FPS)
    referee = referee_with()
    viewer = new_phone(referee.page_link, COUNT_WAKE_LOCKS)
    viewer.get_by_role("link", name="Camera").click()
    expect(viewer.locator(".advice")).to_contain_text("no phone is the camera yet")

    link, code = referee.link.split("#")
    phone = new_phone(link, COUNT_WAKE_LOCKS)
    phone.get_by_role("textbox", name="Table code").fill(code)
    phone.keyboard.press("Enter")
    expect(phone.locator(".advice")).to_have_text(["The picture is good"])  # its first frame may be black
    assert min(page.evaluate("wakeLocks") for page in (phone, viewer)) > 0

    expect(viewer.locator(".mark")).to_have_count(10)
    dice, badges = viewer.evaluate(BOXES, [".mark", ".mark b"])
    for die, badge in product(dice, badges):
        apart = abs(middle(die) - middle(badge))
        assert apart > die["width"] / 3 + badge["height"] / 2  # a ring is half as wide again as its die

    phone.close()
    expect(viewer.locator(".advice")).to_contain_text("the phone has stopped sending")
    expect(viewer.locator("main img")).to_have_count(0)
    expect(viewer.get_by_role("link", name="Use this phone")).to_have_attribute("href", link)


def middle(box):
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
