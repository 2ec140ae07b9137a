import json
import queue
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import ifaddr
import pytest

from device.match.events import Fault
from device.match.snapshot import version_of
from device.service.settings import Settings
from device.web import access, live, server
from device.web.app import MOST_REQUEST_BYTES, Backend
from rules.rulings import Refused


def ask(served, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=30)) as connection:
        sent = {"Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        connection.request(
            "GET" if body is None else "POST", path, None if body is None else json.dumps(body), sent
        )
        response = connection.getresponse()
        response.text = response.read()
        return response


def cookie(served):
    return ask(served, "/api/unlock", served.access.code).getheader("Set-Cookie")


def watch(served, stack):
    connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", served.port, timeout=30)))
    connection.request("GET", "/api/live")
    return connection.getresponse()


def next_event(stream, name):
    while stream.readline().strip() != f"event: {name}".encode():
        assert not stream.isclosed()
    return json.loads(stream.readline().removeprefix(b"data: "))


AWARD = {"do": "insert", "move": "1 awarded"}


def test_it_listens_on_loopback_unless_told_otherwise():
    assert Settings().web.host == "127.0.0.1"


def test_anyone_may_watch_but_changes_and_pictures_need_the_code(served):
    served.rig.play("L throws 12345")
    match = served.rig.session.match
    photo, marks = f"/api/photo/{match.played[0].photo}.jpg", f"/api/picture/{version_of(match)}/0"
    private = [photo, marks, "/api/camera.jpg", "/api/camera.json"]
    assert {
        ask(served, path).status for path in ("/", "/api/match/now", "/api/past", "/api/match/1/fair")
    } == {200}
    assert {ask(served, path, Cookie=f"cacho-table-{served.port}=guess").status for path in private} == {401}
    assert (ask(served, "/api/order", AWARD).status, served.rig.game.results) == (401, ())

    key = cookie(served)
    assert "HttpOnly" in key
    assert "SameSite=Strict" in key
    assert {ask(served, path, Cookie=key.split(";")[0]).status for path in private} == {200}
    assert (
        ask(served, "/api/order", AWARD, Cookie=key.split(";")[0]).status,
        len(served.rig.game.results),
    ) == (200, 1)


def test_the_copy_of_the_oled_never_shows_the_code(served):
    served.rig.press("H")
    served.rig.choose("Phone: code and link")
    with ExitStack() as stack:
        assert next_event(watch(served, stack), "oled") is None
    assert served.rig.screen.image.getpixel((1, 1))  # the QR code's light margin is on the device itself


def test_wrong_codes_are_rate_limited(served):
    tries = [ask(served, "/api/unlock", "ñ0").status for _ in range(access.WRONG_CODES_EACH)]
    assert (set(tries), ask(served, "/api/unlock", served.access.code).status) == ({401}, 429)
    served.now += access.WRONG_CODES_WINDOW_S + 1
    assert ask(served, "/api/unlock", served.access.code).status == 200


def test_many_phones_share_one_limit_too(tmp_path):
    keeper = access.Access(tmp_path, clock=lambda: 0)
    for phone in range(access.WRONG_CODES_IN_ALL):
        with pytest.raises(Refused, match="code-wrong"):
            keeper.unlock("x", f"phone {phone}")
    with pytest.raises(Refused, match="code-too-many"):
        keeper.unlock(keeper.code, "another")


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://other.example"}, {"Origin": "null"}, {"Content_Type": "text/plain"}]
)
def test_other_sites_cannot_post(served, headers):
    assert ask(served, "/api/order", AWARD, Cookie=cookie(served).split(";")[0], **headers).status == 403
    assert served.rig.game.results == ()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("other.example", 421),
        ("127.0.0.1.other.example", 421),
        ("mesa.example:8080", 200),
        ("localhost", 200),
        ("[::1]:8080", 200),
    ],
)
def test_it_answers_only_to_its_own_names(served, host, status):
    assert ask(served, "/", Host=host).status == status


@pytest.mark.parametrize(
    ("order", "status"),
    [
        ({"do": "insert", "move": "x" * MOST_REQUEST_BYTES}, 413),
        ({"do": "dance"}, 400),
        ([1, 2], 400),
        ({"do": "correctdie", "index": 99, "seat": 7, "old": "", "new": "99"}, 400),
        ({"do": "correctdie", "index": 0, "seat": 7, "old": "1", "new": "2"}, 400),
        ({"do": "strike", "index": -1}, 400),
        ({"do": "undo", "version": "from before the last throw"}, 400),
        (
            {"do": "newmatch", "setup": {"game": "futbol", "players": ["Ana"]}, "equipment": ["pips", "1"]},
            400,
        ),
        (
            {"do": "newmatch", "setup": {"game": "futbol", "players": [*"AB"]}, "equipment": ["poker", "1"]},
            400,
        ),
        ({"do": "pause"}, 400),
        ({"do": "pause", "paused": True, "why": "thirst"}, 400),
        ({"do": ["pause"]}, 400),
        ({"do": "shutdown"}, 400),
        ({"do": "judge", "hands": [[0, [[1, "7"]]]]}, 400),
    ],
)
def test_a_bad_order_changes_nothing(served, order, status):
    served.rig.type("1 throws 12345")
    before = served.rig.session.match
    assert ask(served, "/api/order", order, Cookie=cookie(served).split(";")[0]).status == status
    assert served.rig.session.match == before


def test_viewers_are_limited_and_ones_that_never_read_hold_nobody_up(served):
    with ExitStack() as stack:
        streams = [watch(served, stack) for _ in range(live.MOST_VIEWERS + 1)]
        assert [stream.status for stream in streams] == [200] * live.MOST_VIEWERS + [503]
        served.do(lambda: served.rig.type("set score 2-1"))
        while next_event(streams[0], "state")["score"] != [2, 1]:
            pass


def test_a_taken_port_is_reported_and_then_taken_up(served, monkeypatch):
    monkeypatch.setattr(server, "RETRY_S", 0)
    rig, faults, stopping = served.rig, queue.Queue(), threading.Event()
    backend = Backend(
        lambda: rig.session.snapshot,
        faults.put,
        rig.panel,
        lambda: rig.camera_events,
        rig.journal.archive,
        rig.photos,
        served.access,
    )
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        thread = threading.Thread(
            target=server.serve,
            args=(
                backend,
                server.Endpoint(lambda: "127.0.0.1", squatter.getsockname()[1]),
                stopping,
                lambda _: None,
            ),
            daemon=True,
        )
        thread.start()
        first = faults.get(timeout=30)
    while faults.get(timeout=30) != Fault("web", None):
        pass
    stopping.set()
    thread.join()
    assert "Address already in use" in rig.session.snapshot.say(first.message)


def test_a_bug_in_a_route_is_logged_once_with_its_traceback(served, monkeypatch, caplog):
    monkeypatch.setattr("device.web.views.past", lambda *_: 1 / 0)
    assert [ask(served, "/api/past").status for _ in range(2)] == [500, 500]
    assert ask(served, "/api/unlock", "no gzip", Content_Encoding="gzip").status >= 400
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_a_phone_is_sent_to_the_wifi_address_and_not_to_a_virtual_one(monkeypatch):
    adapters = {
        "Software Loopback Interface 1": "127.0.0.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "docker0": "172.17.0.1",
        "Realtek PCIe GbE Family Controller": "169.254.7.7",
        "Intel(R) Wi-Fi 6 AX201": "192.168.0.12",
    }
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert server.reachable_at("0.0.0.0") == "192.168.0.12"
