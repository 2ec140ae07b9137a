import logging
from contextlib import closing

import pytest

from device.service.parts import RETRY_S, Part
from tests.stream_servers import Esp32, Mjpeg, NetworkCamera, Rtsp, RtspOverUdp
from vision.errors import VisionError
from vision.sources.addresses import Address, censored, is_address
from vision.sources.cameras import Lens
from vision.sources.streams import Stream

PATIENCE_S = 60


@pytest.fixture(params=[Mjpeg, Rtsp])
def camera(request):
    with closing(NetworkCamera(request.param)) as server:
        yield server


def shot(stream):
    return stream.frame(0)


@pytest.mark.parametrize("camera", [Mjpeg, Esp32, Rtsp, RtspOverUdp], indirect=True)
def test_a_stream_is_read_past_corrupt_frames_and_shrunk_to_the_width_asked_for(camera):
    with closing(Stream(Address(camera.address()), Lens(width=32), PATIENCE_S)) as stream:
        pictures = [shot(stream).image for _ in range(25)]
    assert {picture.shape for picture in pictures} == {(24, 32, 3)}
    assert pictures[-1][12, 16].tolist() == pytest.approx([0, 0, 255], abs=6)


def test_a_stream_that_goes_off_rejoins_and_its_password_is_never_logged(camera, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    faults, address = [], Address(camera.address())
    with closing(Part("camera", lambda: Stream(address, Lens(), PATIENCE_S), faults.append)) as part:
        assert part.use(0, shot)
        camera.close()
        while part.use(0, shot):
            pass
        assert part.use(RETRY_S, shot) is None
        with closing(NetworkCamera(camera.RequestHandlerClass, camera.port)):
            assert part.use(2 * RETRY_S, shot)
    assert [fault.message and fault.message.key for fault in faults] == ["stream-stalled", None]
    assert "creto" not in f"{faults}{caplog.text}{capfd.readouterr()}"


def test_a_stream_that_sends_nothing_times_out(camera):
    camera.frozen = True
    with pytest.raises(VisionError, match=r"stream-(refused|stalled)"):
        shot(Stream(Address(camera.address()), Lens(), timeout_s=0.2))


def test_a_wrong_password_and_a_camera_that_is_off_are_told_apart(camera, cacho):
    where = f"{camera.RequestHandlerClass.scheme}://127.0.0.1:{camera.port}"
    wrong = cacho("--verbose", "play", "--source", camera.address("indiscreto"))
    camera.close()
    off = cacho("--verbose", "play", "--source", camera.address())
    assert (wrong.status, off.status) == (2, 2)
    assert f"{where} answers but gives no video" in wrong.err
    assert f"{where} does not answer" in off.err
    assert "creto" not in f"{wrong}{off}"


def test_an_address_given_to_read_is_refused_without_its_password(camera, cacho):
    refused = cacho("--verbose", "read", camera.address())
    assert refused.status == 2
    assert f"{camera.RequestHandlerClass.scheme}://..." in refused.err
    assert "creto" not in str(refused)


@pytest.mark.parametrize(
    "mistake",
    [
        "rtps://admin:secreto@127.0.0.1/a",
        "rtps://admin:secreto@127.0.0.1:1/a",
        "rtsp:/admin:secreto@127.0.0.1/a",
        "admin:secreto@127.0.0.1/a",
        "rtsp://admin:secreto/1@127.0.0.1/a",
        "rtsp://127.0.0.1:1#secreto@127.0.0.1/a",
        "http://admin:secreto@[127.0.0.1/a",
        "http://admin:secreto",
    ],
)
def test_a_mistyped_address_is_refused_without_being_quoted(cacho, mistake):
    ran = cacho("--verbose", "play", "--source", mistake)
    assert (ran.status, "address looks like" in ran.err, "secreto" in ran.err) == (2, True, False)


def test_an_address_without_its_flag_is_not_quoted_either(cacho):
    ran = cacho("play", "rtsp://admin:secreto@127.0.0.1/a")
    assert (ran.status, "rtsp://..." in ran.err, "secreto" in ran.err) == (2, True, False)


@pytest.mark.parametrize("name", ["noche 21:30.mp4", "21:30 @ bar.mp4", "films/a:b@c.mp4", "camera"])
def test_a_file_is_not_taken_for_an_address(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "21:30 @ bar.mp4").touch()
    assert not is_address(name)


@pytest.mark.parametrize(
    "typed", ["rtsp://admin:secreto@cam/1", "--sorce=http://cam/video?pwd=secreto", "admin:secreto@cam"]
)
def test_an_address_is_cut_short_wherever_it_is_quoted(typed):
    quoted = censored(f"not known: {typed} at all")
    assert ("secreto" in quoted, quoted[:11], quoted[-10:]) == (False, "not known: ", "... at all")


@pytest.mark.parametrize("typed", ["rtsp://admin:muy secreto@cam/1", "el admin: secreto@cam"])
def test_read_quotes_no_part_of_an_address_that_has_a_space(cacho, typed):
    ran = cacho("read", typed)
    assert (ran.status, "secreto" in ran.err) == (2, False)
