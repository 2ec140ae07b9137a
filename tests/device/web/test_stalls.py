"""Requests that are malformed, half sent or never read, and a referee that is too busy for them."""

import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from device.service.runtime import Runtime
from device.service.watchdog import Watchdog
from device.web import app, live, stalls
from tests.device.web.test_guards import AWARD, ask, cookie, watch

POST = b"POST /api/unlock HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def test_bad_gzip_and_an_endless_name_are_the_senders_fault(served):
    assert ask(served, "/api/unlock", "no gzip", Content_Encoding="gzip").status == 400
    assert ask(served, f"/static/{'x' * 300}").status == 404


@pytest.mark.parametrize("sent", [POST, POST + b"Content-Length: 9\r\n\r\n123"], ids=["head", "body"])
def test_a_half_sent_post_is_dropped(served, monkeypatch, sent):
    monkeypatch.setattr(stalls, "STALLED_S", 0.05)
    with socket.create_connection(("127.0.0.1", served.port), timeout=5) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""


def test_a_viewer_that_never_reads_gives_up_its_place(served, monkeypatch):
    monkeypatch.setattr(live, "MOST_VIEWERS", 1)
    with ExitStack() as stack:
        assert [watch(served, stack).status for _ in range(2)] == [200, 503]
        monkeypatch.setattr(stalls, "STALLED_S", 0)
        assert watch(served, stack).status == 200


def test_an_order_answered_busy_never_happens(served, monkeypatch):
    queued, do = [], served.rig.do
    monkeypatch.setattr(app, "_REPLY_S", 0)
    monkeypatch.setattr(served.rig, "do", queued.append)
    assert ask(served, "/api/order", AWARD, Cookie=cookie(served).split(";")[0]).status == 503
    do(*queued)
    assert (len(queued), served.rig.game.results) == (1, ())


def test_replays_and_marked_pictures_need_the_code(served):
    paths = "/api/replay/0a-1", f"/api/picture/{served.rig.session.match.key}/0/0"
    assert [ask(served, path).status for path in paths] == [401, 401]
    assert [ask(served, path, Cookie=cookie(served).split(";")[0]).status for path in paths] == [200, 404]


def test_a_session_that_is_stuck_on_one_event_is_not_answering(monkeypatch):
    now, answering = [0.0], []
    monkeypatch.setattr("device.service.runtime.time", SimpleNamespace(monotonic=lambda: now[0]))
    runtime = Runtime()

    def handle(_):
        for now[0] in (2.0, 4.0):
            answering.append(runtime.answering())
        runtime.stop()

    runtime.run(handle, Watchdog({}), live=True)
    assert answering == [True, False]
