"""What browsers do beside showing the page: many tabs, shared cookies, plain HTTP, and being old."""

import re

from playwright.sync_api import expect

from tests.phone.test_phone import FPS, TEN_DICE

AS_IOS_15 = """
delete AbortSignal.timeout; delete Crypto.prototype.randomUUID; delete Screen.prototype.orientation;
delete HTMLVideoElement.prototype.requestVideoFrameCallback; delete Navigator.prototype.wakeLock;
delete Array.prototype.at; delete HTMLElement.prototype.showPopover; delete HTMLElement.prototype.hidePopover;
"""
WITH_TWO_LENSES = """
const media = navigator.mediaDevices, open = media.getUserMedia.bind(media);
media.enumerateDevices = async () =>
  ["wide", "main"].map((name) => ({ kind: "videoinput", deviceId: name, label: name }));
media.getUserMedia = async ({ video: { deviceId, ...video } }) => {
  if (window.asleep) throw new DOMException("", "NotAllowedError");
  window.lens = deviceId?.exact;
  return open({ video });
};
"""
GOOD = "The picture is good"


def test_an_old_iphone_films_with_the_lens_chosen_and_asks_for_its_tap(film, referee_with, new_phone):
    film.write([TEN_DICE], FPS)
    phone = new_phone(referee_with().link, AS_IOS_15 + WITH_TWO_LENSES)
    expect(phone.locator(".advice")).to_have_text(GOOD)
    phone.get_by_label("Lens").select_option("main")
    phone.wait_for_function("() => window.lens === 'main'")
    phone.reload()
    phone.wait_for_function("() => window.lens === 'main'")
    expect(phone.locator(".advice")).to_have_text(GOOD)

    phone.evaluate("window.asleep = true; document.querySelector('video').srcObject.getTracks()[0].stop()")
    expect(phone.locator(".advice")).to_contain_text("wants a tap")
    phone.evaluate("window.asleep = false")
    phone.get_by_role("button", name="Tap to resume").click()
    expect(phone.locator(".advice")).to_have_text(GOOD)


def test_a_browser_that_is_too_old_is_told_so_and_shown_the_score(referee_with, new_phone):
    phone = new_phone(
        referee_with("--players", "<b>Ana,Beto").link, "delete Element.prototype.replaceChildren"
    )
    expect(phone.locator("p").first).to_contain_text("too old")
    expect(phone.locator("tr")).to_have_text(["<b>Ana0", "Beto0"])


def test_eight_tabs_and_a_second_referee_disturb_nothing(referee_with, new_phone, tmp_path, monkeypatch):
    first = referee_with()
    monkeypatch.setenv("CACHO_DATA", str(tmp_path / "second"))
    second = referee_with()
    tabs = [new_phone(first.page_link)]
    for link in [second.page_link] + [first.page_link.split("#")[0]] * 7:
        expect(tabs[-1].locator(".scoreboard")).to_be_visible()
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(link)
    del tabs[1]
    for tab, name, other in ((tabs[-1], "ES", "Liga"), (tabs[0], "EN", "League")):
        tab.get_by_text(name, exact=True).click()
        for each in tabs:
            expect(each.get_by_role("link", name=other)).to_be_visible()


def test_the_code_is_never_sent_over_plain_http(referee_with, new_phone):
    address, code = referee_with().page_link.replace("127.0.0.1", "mesa.example").split("#")
    phone, sent = new_phone(address), []
    phone.on("request", lambda request: request.url.endswith("/unlock") and sent.append(request.url))
    phone.get_by_text("ES", exact=True).click()
    expect(phone.get_by_role("link", name="secure page")).to_have_attribute("href", re.compile("^https:"))
    phone.goto(f"{address}#{code}")
    phone.wait_for_url("https://**/#match")
    phone.get_by_text("ES", exact=True).click()
    expect(phone.get_by_role("link", name="Liga")).to_be_visible()
    assert sent == [f"{address.replace('http', 'https')}api/unlock"]
