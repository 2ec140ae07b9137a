"""HTTPS beside HTTP, the certificate, and the route that takes a phone's frames."""

import json
import socket
import ssl
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPSConnection

import pytest

from device.match import events
from device.match.invitation import Invitation
from device.web import certificate, listener
from tests.device.web.conftest import Served
from tests.helpers import FIXTURES
from vision.sources.cameras import Lens
from vision.sources.phone import MOST_FRAME_BYTES, Phone

JPEG = (FIXTURES / "rendered-match" / "002.jpg").read_bytes()
FRAME = "/api/phone?sender=a&taken=1.5&degrees=0"


@pytest.fixture
def phone_table(rig):
    with closing(Served(rig, Phone(Lens(), lambda: 0, patience_s=0))) as served:
        yield served


def ask(served, path, body=None, kind="image/jpeg", secure=True, code=True, **headers):
    """As a browser that has accepted the device's certificate, and no other."""
    if secure:
        certificate.context_for(served.rig.journal.folder)
        context = ssl.create_default_context(cafile=served.rig.journal.folder / certificate.FILE_NAME)
        context.verify_flags = ssl.VERIFY_DEFAULT
        connection = HTTPSConnection("localhost", served.port, timeout=30, context=context)
        connection._create_connection = lambda *_: socket.create_connection(("127.0.0.1", served.port), 30)
    else:
        connection = HTTPConnection("127.0.0.1", served.port, timeout=30)
    token = served.access.unlock(served.access.code, "") if code else ""
    with closing(connection):
        headers = {"Content-Type": kind, "Cookie": f"cacho-table-{served.port}={token}"} | headers
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        served.cookie_given = response.getheader("Set-Cookie", "")
        return response.status, response.read()


def test_one_port_serves_both_and_each_is_its_own_origin(served):
    assert ask(served, "/") == ask(served, "/", secure=False)
    statuses = [
        ask(served, "/api/order", '{"do": "aim"}', "application/json", Origin=origin)[0]
        for origin in (f"https://localhost:{served.port}", f"http://localhost:{served.port}")
    ]
    assert statuses == [200, 403]


def test_connections_that_never_speak_make_way(served, monkeypatch):
    monkeypatch.setattr(listener, "MOST_UNDECIDED", 3)
    with ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", served.port), 30)) for _ in range(4)
        ]
        assert silent[0].recv(1) == b""
        assert ask(served, "/")[0] == 200


def test_a_browser_that_refuses_the_certificate_troubles_nobody(served, caplog):
    with socket.create_connection(("127.0.0.1", served.port), 30) as plain, pytest.raises(ssl.SSLError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(plain, server_hostname="localhost")
    assert (ask(served, "/")[0], caplog.records) == (200, [])


def test_the_certificate_is_private_and_is_kept_until_it_is_damaged_or_out_of_date(tmp_path):
    path = tmp_path / certificate.FILE_NAME

    def after_a_start(days=0):
        certificate.context_for(tmp_path, datetime.now(UTC) + timedelta(days))
        return path.read_bytes()

    first = after_a_start()
    assert (path.stat().st_mode & 0o777, after_a_start(700)) == (0o600, first)
    assert after_a_start(900) != first
    for damaged in (b"", first[:-200], first[100:]):
        path.write_bytes(damaged)
        assert after_a_start() != damaged


def test_https_works_where_nothing_can_be_kept(tmp_path):
    assert isinstance(certificate.context_for(tmp_path / "missing"), ssl.SSLContext)


def test_the_invitation_is_for_the_camera_until_a_phone_sends(phone_table):
    invitation, code = phone_table.rig.session.snapshot.invitation, phone_table.access.code
    assert phone_table.invitation.link == f"https://127.0.0.1:{phone_table.port}/phone#{code}"
    assert ask(phone_table, FRAME, JPEG) == (200, b'{"used": true}')
    assert phone_table.phone.frame(0).image.shape == (450, 800, 3)
    assert invitation().link == f"http://127.0.0.1:{phone_table.port}/#{code}"
    status, said = ask(phone_table, FRAME.replace("=a", "=b"), JPEG)
    assert (status, json.loads(said)) == (409, {"error": "another phone is already the camera"})


@pytest.mark.parametrize(
    ("wrong", "status"),
    [
        ({"code": False, "body": b""}, 401),
        ({"kind": "text/plain", "body": b""}, 403),
        ({"Origin": "https://other.example", "body": b""}, 403),
        ({"body": JPEG.ljust(MOST_FRAME_BYTES + 1)}, 413),
        ({"body": b"not a picture"}, 400),
        ({"path": FRAME.replace("1.5", "nan"), "body": b""}, 400),
        ({"path": "/api/phone", "body": b""}, 400),
    ],
    ids=["no code", "a form", "another site", "too large", "no JPEG", "no time", "no sender"],
)
def test_a_frame_that_is_refused(phone_table, wrong, status):
    assert ask(phone_table, **{"path": FRAME} | wrong)[0] == status
    assert not phone_table.phone.sending


def test_no_phone_can_be_the_camera_of_a_table_that_has_another(served):
    assert ask(served, FRAME, b"")[0] == 403


def test_over_the_network_only_watching_goes_by_plain_http(served):
    served.rig.play("L throws 12345")
    afar = {"Host": f"mesa.example:{served.port}", "kind": "application/json"}
    photo = f"/api/photo/{served.rig.session.match.played[0].photo}.jpg"
    asked = [("/", None), (photo, None), ("/api/backup.zip", None), ("/api/order", '{"do": "aim"}')]
    asked += [("/api/invitation.svg", None), ("/api/unlock", served.access.code)]
    assert [ask(served, *one, secure=False, **afar)[0] for one in asked] == [200, 401, 401, 401, 401, 403]
    assert {ask(served, *one, **afar)[0] for one in asked} == {200}
    assert "Secure" in served.cookie_given
    assert Invitation("192.168.0.12:8080", "123456").link == "https://192.168.0.12:8080/#123456"


def test_the_camera_phone_outlasts_the_code_and_a_restart_and_may_do_nothing_else(phone_table):
    table = phone_table
    ask(table, FRAME, JPEG)
    camera, code = {"Cookie": table.cookie_given.split(";")[0]}, table.access.code
    table.do(lambda: table.rig.do(events.NewNight()))
    table.close()
    table.start()
    assert (table.access.code != code, ask(table, FRAME, JPEG, **camera)[0]) == (True, 200)
    private = "/api/camera.jpg", "/api/source", "/api/backup.zip"
    assert {ask(table, path, **camera)[0] for path in private} == {401}
    ask(table, FRAME, JPEG)  # by a phone that has tonight's code
    assert ask(table, FRAME, b"", **camera)[0] == 401
