"""Uses the installed cacho as someone on Windows would. `run` starts this with Windows' Python."""

import io
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from urllib import request

from stream_servers import Esp32, NetworkCamera

CACHO = [sys.executable, "-m", "device.cli"]
PLAYERS = ["Peña", "李"]
DATA = Path(os.environ["LOCALAPPDATA"]) / "cacho"


def cacho(*args, typed=""):
    return subprocess.run([*CACHO, *args], input=typed, capture_output=True, encoding="utf-8", timeout=600)


def lines(*args, typed=""):
    ran = cacho(*args, "--json", typed=typed)
    assert ran.returncode == 0, ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


class Table:
    """A referee that serves its page, and a browser that has given the code over HTTPS."""

    def __init__(self, *flags):
        command = [*CACHO, "play", "--source", "none", "--port", "0", "--json", *flags]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, encoding="utf-8", **streams)
        link = next(found for line in self.process.stderr if (found := re.search(r"//(\S+)/#(\d+)", line)))
        self.address = link[1]
        accepting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        accepting.check_hostname, accepting.verify_mode = False, ssl.CERT_NONE
        handlers = (
            request.ProxyHandler({}),
            request.HTTPCookieProcessor(),
            request.HTTPSHandler(context=accepting),
        )
        self._browser = request.build_opener(*handlers)
        self.ask("/api/unlock", link[2])

    def ask(self, path, body=None, scheme="https"):
        data = None if body is None else json.dumps(body).encode()
        asked = request.Request(
            f"{scheme}://{self.address}{path}", data, {"Content-Type": "application/json"}
        )
        with self._browser.open(asked, timeout=60) as reply:
            return reply.read(), reply.headers.get_content_type()

    def next_event(self):
        return json.loads(self.process.stdout.readline())

    def close(self):
        """As the Task Manager would."""
        self.process.kill()
        self.process.communicate()


def check_words_come_out_whole():
    assert cacho("--version").stdout.startswith("cacho ")
    assert "órdenes" in cacho("--help", "--lang", "es").stdout
    assert cacho().returncode == 2
    checks = {
        line["check"]: line["ok"] for line in map(json.loads, cacho("doctor", "--json").stdout.splitlines())
    }
    assert (checks["journal"], checks["reader"], checks["camera"], checks["oled"]) == (
        True,
        True,
        False,
        True,
    )


def check_a_film_is_refereed():
    made, film = json.loads(Path("film.json").read_text()), Path("film.avi").rename("partido 100% ñ 李.avi")
    end = lines("play", "--source", film, *made["flags"])[-1]
    assert (end["hands"], end["over"]) == (made["hands"], True), end
    assert {"journal.db", "photos.db"} <= {path.name for path in DATA.iterdir()}


def check_a_match_on_the_page_outlasts_a_kill():
    with closing(Table("--players", ",".join(PLAYERS))) as table:
        assert table.ask("/", scheme="http")[1] == "text/html"
        assert "javascript" in table.ask("/static/app.js")[1]
        for line in ("1 throws 66612", "2 throws 22346", "decide", "1 throws 12345"):
            table.ask("/api/order", {"do": "play", "line": line})
        assert "another cacho" in cacho("play", "--source", "none").stderr
        assert "journal.db" in zipfile.ZipFile(io.BytesIO(table.ask("/api/backup.zip")[0])).namelist()
        lines("backup", "respaldo ñ.zip")
    resumed, *_, end = lines("play", "--source", "keyboard", typed="李 throws 55555\ndecide\n")
    assert (resumed["event"], resumed["players"]) == ("resumed", PLAYERS)
    assert [hand["winner"] for hand in end["hands"]] == [0, 1]


def check_a_backup_is_restored():
    lines("restore", "respaldo ñ.zip")
    assert len(lines("history")[0]["hands"]) == 1
    with Path("match.csv").open("wb") as file:
        subprocess.run([*CACHO, "export", "--csv"], stdout=file, check=True)
    assert re.match("\ufeff.*Peña.*李", Path("match.csv").read_text("utf-8"), re.DOTALL)
    assert "李" in cacho("history").stdout


def check_the_camera_changes():
    with closing(Table()) as table, closing(NetworkCamera(Esp32)) as camera:
        camera.frozen = True
        table.ask("/api/source", {"source": "phone"})
        while table.next_event()["event"] != "fault":
            pass
        assert json.loads(table.ask("/api/source")[0])["shared"]
        table.ask("/api/source", {"source": camera.address()})
        while table.next_event()["mended"]:
            pass
        camera.frozen = False
        assert table.next_event()["mended"]


def check_a_damaged_journal_is_set_aside():
    (DATA / "journal.db").write_bytes(b"not a database " * 99)
    assert lines("play", "--source", "keyboard", typed="1 throws 12345\n")[-1]["event"] == "end"
    assert (DATA / "journal-aside-1.db").exists()


assert sys.platform == "win32"
assert "WINEPREFIX" in os.environ, "this deletes the user's data, so it runs only under Wine"
shutil.rmtree(DATA, ignore_errors=True)
for name, check in list(globals().items()):
    if name.startswith("check_"):
        check()
        print("ok:", name.removeprefix("check_").replace("_", " "), flush=True)
