"""A whole night with no camera."""

from playwright.sync_api import expect

from tests.helpers import NAMES

OVERFLOWING = """[document.documentElement, ...document.querySelectorAll(".fitted")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth).length"""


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
    expect(tv.locator(".awaited")).to_have_text("Fito gana el partido. Siguen Beto, Dani, Karo y Fito")
    phone.tap("queue", "out-Karo", "close")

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


def test_the_tv_fits_two_to_twelve_players_with_no_control_but_the_sound(night):
    _, phone, tv = night
    tv.get_by_role("button", name="Activar la voz").click()
    for game, kit in phone.page.evaluate("fetch('/api/wording').then((reply) => reply.json())")[
        "games"
    ].items():
        for count in {2, min(7, kit["seats"][1]), kit["seats"][1]}:
            players = [f"{name} Fernández" for name in NAMES[:count]]
            phone.order(do="newmatch", setup={"game": game, "players": players}, equipment=[kit["dice"][0]])
            expect(tv.locator(".target")).to_contain_text(kit["name"])
            expect(tv.locator(".stage")).to_contain_text(players[-1])
            for width, height in ((1920, 1080), (1280, 720)):
                tv.set_viewport_size({"width": width, "height": height})
                tv.wait_for_function(f"() => {OVERFLOWING} === 0")
                expect(tv.locator(".awaited")).to_be_in_viewport(ratio=1)
    expect(tv.get_by_role("button")).to_have_attribute("data-key", "mute")
    assert tv.locator(".watch img").evaluate("qr => qr.complete")
