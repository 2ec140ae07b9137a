import csv
import io
import json
import sys
import tomllib

import cv2
import pytest

from device.cli.main import main
from device.text import language_of
from tests.helpers import FIXTURES, ROOT, run_cacho

MATCH = FIXTURES / "rendered-match"
PHOTO = MATCH / "002.jpg"
HANDS = [["23345", "12666"], ["12555", "22356"], ["24446", "12556"], ["13456", "33345"], ["11166", "22444"]]


@pytest.fixture
def typed(tmp_path, monkeypatch):
    def feed(text):
        (tmp_path / "typed").write_text(text.replace(";", "\n"), "utf-8")
        files.append((tmp_path / "typed").open())
        monkeypatch.setattr(sys, "stdin", files[-1])

    files = []
    yield feed
    for file in files:
        file.close()


@pytest.mark.parametrize("hands", [["33325", "11446"], ["3 3 3 2 5", "1,1,4,4,6"], list("3332511446")])
def test_judge_takes_hands_as_people_type_them(cacho, hands):
    (line,) = cacho("judge", *hands, "--json").lines
    assert (line["winner"], line["law"], line["reason"]) == (0, "F3", "Trica beats Two pairs")


def test_judge_cubilete_and_in_spanish(cacho):
    (line,) = cacho("--lang", "es", "judge", "qqqj9", "kkaq10", "aakkk", "--game", "cubilete", "--json").lines
    assert (line["winner"], line["points"], line["reason"]) == (2, 2, "Carabina de Reyes No Naturales")


def test_judge_reads_contests_and_goes_on_past_a_bad_one(cacho, typed):
    typed("12346 12456;;1234 11111;22345 22346")
    ran = cacho("judge", "-", "--json")
    assert ([line["winner"] for line in ran.lines], ran.status) == ([None, 1], 2)
    assert ran.err == 'cacho: line 3: "1234" has 4 dice, not 5\n'


def test_odds(cacho):
    assert cacho("odds", "33325", "11446", "--json").lines[0]["win"] == 0.709941
    assert "Volteos are left out" in cacho("odds", "33325", "11446").out


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("judge 33327 11446", '"33327" is not a set of dice'),
        ("judge 33325", "takes 2 to 2 players or hands, not 1"),
        ("judge 33325 11446 --game dudo", "choose from futbol, cubilete"),
        ("read nowhere.jpg", "nowhere.jpg: no such file"),
        ("read empty.jpg", "empty.jpg: the file is empty"),
        ("read cut.jpg", "cut.jpg: the file is truncated or damaged"),
        ("read words.jpg", "words.jpg: not an image or a film"),
        ("read cut.HEIC", "cut.HEIC: the file is truncated or damaged"),
        ("read web.avif", "AVIF photos are not read"),
        ("read cut.mp4", "cut.mp4: the file is truncated or damaged"),
        ("read bare", "no photos in this folder"),
        ("play --source nowhere.mp4", "no such file"),
        ("play --source words.jpg", "not a film"),
        ("play --source 57", "no camera was found"),
        ("play --source keyboard --dice poker", "played with pip dice"),
        ("play --source keyboard --players Ana,ana", "two players are called"),
        ("play --port many", "not a number"),
        ("play --config words.jpg", "not valid TOML"),
        ("export 7", "there is no match 7"),
        ("export", "no match has been stored"),
        ("replay cut.jpg", "cut.jpg: this is not"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_gets_one_clear_line(tmp_path, monkeypatch, capfd, args, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bare").mkdir()
    files = {
        "empty.jpg": b"",
        "cut.jpg": PHOTO.read_bytes()[:9000],
        "words.jpg": b"not a picture",
        "cut.HEIC": b"\0\0\0\x18ftypheic" + bytes(99),
        "web.avif": b"\0\0\0\x18ftypavif" + bytes(99),
        "cut.mp4": b"\0\0\0\x18ftypisom" + bytes(99),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    ran = run_cacho(capfd, *args.split(), "--json")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert said in ran.err


def test_read_goes_on_past_a_bad_file_and_annotates(cacho, tmp_path):
    ran = cacho("read", "nowhere.jpg", PHOTO, PHOTO, "--json", "--annotate", tmp_path / "marked")
    assert (ran.status, ran.lines[0]["file"], ran.lines[0]["sure"]) == (2, str(PHOTO), True)
    assert sorted(die["face"] for die in ran.lines[0]["dice"]) == sorted("6661223346")
    assert sorted(path.name for path in (tmp_path / "marked").iterdir()) == ["002-2.jpg", "002.jpg"]


def test_a_film_is_read_and_refereed(cacho, tmp_path):
    path = tmp_path / "partido 100% ñ.avi"
    film = cv2.VideoWriter(str(tmp_path / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (800, 450))
    for name in ("006", "001", "002"):
        for _ in range(6):
            film.write(cv2.imread(str(MATCH / f"{name}.jpg")))
    film.release()
    (tmp_path / "film.avi").rename(path)
    assert [(line["frame"], len(line["dice"])) for line in cacho("read", path, "--json").lines] == [
        (8, 5),
        (14, 10),
    ]
    assert cacho("play", "--source", path, "--json").lines[-1]["hands"] == [
        {"dice": ["23346", "12666"], "winner": 1}
    ]


def test_play_history_export_and_replay_agree(cacho, tmp_path):
    played = cacho("play", "--source", MATCH, "--players", "=1+1,José", "--json").lines
    end = played[-1]
    assert ([hand["dice"] for hand in end["hands"]], end["score"], end["ball"]) == (HANDS, [1, 0], 2)
    assert [line["winner"] for line in played if line["event"] == "hand"] == [1, 0, 0, 0, 0]
    (stored,) = cacho("history", "--json").lines
    assert (stored["hands"], stored["league"]) == (end["hands"], False)
    (tmp_path / "match.txt").write_text(cacho("export").out, "utf-16")
    assert cacho("replay", tmp_path / "match.txt", "--json").lines[-1] == end
    rows = list(csv.DictReader(io.StringIO(cacho("export", 1, "--csv").out)))
    assert {row["player"] for row in rows} == {"'=1+1", "José", ""}


def test_the_keyboard_refuses_a_move_and_goes_on_and_resumes(cacho, typed):
    typed("Ana throws 33325; Ana throws 11111; nonsense; Beto throws 11446; undo; redo")
    ran = cacho("play", "--source", "keyboard", "--players", "Ana,Beto", "--json")
    assert [line["event"] for line in ran.lines].count("refused") == 2
    typed("2 stands; decide")
    lines = cacho("play", "--source", "keyboard", "--json").lines
    assert (lines[0]["event"], lines[-1]["hands"]) == ("resumed", [{"dice": ["23335", "11446"], "winner": 0}])
    assert "Undone: Beto throws 11446" in cacho("export").out
    typed("")
    assert cacho("play", "--source", "keyboard", "--game", "cubilete", "--json").lines[0]["event"] == "start"


def test_record(cacho, tmp_path):
    assert cacho("record", tmp_path / "take", "--source", MATCH, "--tables", 2).status == 0
    lines = [json.loads(line) for line in (tmp_path / "take" / "readings.jsonl").read_text().splitlines()]
    assert [(line["file"], line["faces"]) for line in lines] == [
        ("001.jpg", "12666"),
        ("002.jpg", "1223346666"),
    ]
    assert "already holds files" in cacho("record", tmp_path / "take", "--source", MATCH).err


def test_verbose_logs_to_standard_error_and_leaves_the_json_alone(cacho, typed):
    typed("1 throws 33325")
    ran = cacho("--verbose", "play", "--source", "keyboard", "--json")
    assert [line["event"] for line in ran.lines] == ["start", "move", "end"]
    assert "Throw(seat=0, dice='23335')" in ran.err


def test_version(cacho):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert cacho("--version") == (0, f"cacho {version}\n", "")


@pytest.mark.parametrize("command", ["export", "league"])
def test_csv_has_a_byte_order_mark_only_at_the_start_of_a_file(cacho, typed, tmp_path, monkeypatch, command):
    typed("1 awarded;1 awarded;1 awarded")
    cacho("play", "--source", "keyboard", "--players", "Peña,Ana", "--rule", "goals=1")
    piped = cacho(command, "--csv").out
    for _ in range(2):
        with (tmp_path / "out.csv").open("a") as file, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", file)
            main([command, "--csv"])
    assert "Peña" in piped
    assert (tmp_path / "out.csv").read_bytes().decode() == "\ufeff" + 2 * piped


@pytest.mark.parametrize(
    ("name", "language"), [("Spanish_Bolivia.1252", "es"), ("Estonian_Estonia.1257", "en")]
)
def test_the_language_on_windows(monkeypatch, name, language):
    monkeypatch.setattr("locale.setlocale", lambda _: name)
    assert language_of({}) == language
