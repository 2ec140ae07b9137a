"""Chromium plays a rendered match, arms and all, in real time. A busy machine drops frames, and may fail."""

from playwright.sync_api import expect

from device.service import settings
from device.service.camera_choice import CameraChoice, CameraSource
from device.sim.film import FPS
from tests.phone import match

LEAD_IN_S = 4  # for the page to open and the reader to load


def test_the_match_in_a_film_comes_out_right(film, referee_with, new_phone):
    moments, hands = match.played()
    pictures = [frame.image for frame in match.studio().film(moments)]
    film.write(pictures[:1] * LEAD_IN_S * FPS + pictures + pictures[-1:] * LEAD_IN_S * FPS, FPS)
    (data := settings.data_folder()).mkdir()
    CameraChoice(data, settings.Camera(), CameraSource("phone")).mark_aimed()
    referee = referee_with(*match.FLAGS)
    phone = new_phone(referee.link)
    expect(phone.locator(".awaited")).to_contain_text("wins", timeout=2000 * len(pictures) / FPS)
    end = referee.end()
    assert (end["hands"], end["over"], end["fouls"], end["questions"]) == (hands, True, 0, 0)
