"""What a start takes up, and `league` and `players`."""

import sys
from contextlib import closing

import pytest

from device.cli import play as play_command
from device.journal.archive import Archive
from device.journal.writer import Journal
from device.match import events
from device.match.host import Host
from device.night.night import Night
from vision.errors import VisionError

WIN = "set ball 4; 1 throws 11111; 1 awarded"


@pytest.fixture
def play(cacho, tmp_path, monkeypatch):
    def run(typed="", *flags):
        path = tmp_path / "typed"
        path.write_text(typed.replace(";", "\n"))
        with path.open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            return cacho("play", "--source", "keyboard", "--json", *flags).lines

    return run


def opening(lines):
    return lines[0]["event"], lines[0]["game"], lines[0]["players"]


def test_names_game_and_language_stay_unless_a_flag_asks_for_others(play):
    play("1 tira AAAAA", "--game", "cubilete", "--players", "Ana,Beto", "--lang", "es")
    lines = play("1 throws QQJT9")
    assert opening(lines) == ("start", "cubilete", ["Ana", "Beto"])
    assert lines[1]["rulings"][0]["text"] == "Ana tira QQJT9"
    assert opening(play("", "--lang", "en")) == ("resumed", "cubilete", ["Ana", "Beto"])
    assert opening(play("", "--game", "cubilete"))[0] == "resumed"
    assert opening(play("", "--players", "Eva,Ana,Fito")) == ("start", "cubilete", ["Eva", "Ana", "Fito"])
    assert opening(play("", "--rule", "patas=2")) == ("start", "cubilete", ["Eva", "Ana", "Fito"])
    assert opening(play("", "--game", "futbol")) == ("start", "futbol", ["Eva", "Ana"])


def test_default_names_follow_the_language_without_losing_the_match(play, cacho):
    play("1 throws 12345")
    assert opening(play("", "--lang", "es")) == ("resumed", "futbol", ["Jugador 1", "Jugador 2"])
    assert "Jugador 1: 0, Jugador 2: 0" in cacho("history", "--lang", "es").out


def test_an_edited_setting_is_taken_up_between_matches(play, tmp_path):
    play(WIN, "--players", "Ana,Beto", "--rule", "goals=1")
    settings = tmp_path / "settings.toml"
    settings.write_text('[play]\ngame = "cubilete"\n')
    assert opening(play("", "--config", settings)) == ("start", "cubilete", ["Ana", "Beto"])


def test_a_power_cut_at_full_time_goes_on_to_the_next_pair(play, tmp_path):
    flags = "--players", "Ana,Beto", "--rule", "goals=1"
    play(WIN, *flags)
    with closing(Journal(tmp_path / "data")) as journal:
        for name in ("Caro", "Dani"):
            Host(journal).do(events.Wait(name, "last"), None)
        journal.flush()
    assert opening(play(WIN, *flags))[2] == ["Ana", "Caro"]
    assert [opening(play("", *flags))[2] for _ in range(2)] == [["Ana", "Dani"]] * 2
    night = Night.stored(Archive(tmp_path / "data"))
    assert [night.people.label(one) for one in night.queue] == ["Beto", "Caro"]


def test_a_start_under_a_former_name_keeps_one_player_and_says_so(play, cacho):
    play(WIN, "--players", "Ana,Beto", "--rule", "goals=1")
    cacho("players", "rename", "Ana", "Anita")
    lines = play(WIN, "--players", "Ana,Caro", "--rule", "goals=1")
    assert {"event": "news", "text": "Ana is now called Anita"} in lines
    assert [(row["name"], row["won"]) for row in cacho("league", "--json").lines][:1] == [("Anita", 2)]


def test_the_league_and_its_players(play, cacho):
    for players in ("Ana,Beto", "=Anna,Beto"):
        play(WIN, "--players", players, "--rule", "goals=1")
    assert cacho("league", "--csv").out.splitlines()[:2] == [
        "name,played,won,drawn,lost,points",
        "'=Anna,1,1,0,0,3",
    ]
    assert cacho("players", "rename", "=anna", "Ana", "--json").lines == [{"name": "Ana"}, {"name": "Beto"}]
    assert cacho("league", "--tonight", "--json").lines == [
        {"name": "Ana", "played": 2, "won": 2, "drawn": 0, "lost": 0, "points": 6},
        {"name": "Beto", "played": 2, "won": 0, "drawn": 0, "lost": 2, "points": 0},
    ]
    assert cacho("league", "--game", "cubilete", "--json").lines == []
    assert opening(play())[2] == ["Ana", "Beto"]
    for mistake in (("rename", "Nadie", "Ana"), ("rename", "Ana"), ("rename", "Ana", " ")):
        ran = cacho("players", *mistake)
        assert (ran.status, ran.err.count("\n")) == (2, 1)


def test_an_export_in_spanish_replays_the_same(play, cacho, tmp_path):
    end = play("Dani joins after 1; 1 skips; Dani throws QQJTN; 2 leaves", "--game", "cubilete")[-1]
    text = cacho("export", "--spanish").out
    assert "Dani entra tras" in text
    (tmp_path / "acta").write_text(text, "utf-8")
    assert cacho("replay", tmp_path / "acta", "--json").lines[-1] == end


@pytest.mark.parametrize("attended", [True, False])
def test_with_no_camera_a_terminal_gets_the_page_and_a_script_an_error(cacho, monkeypatch, attended):
    def connect():
        raise VisionError("camera-missing")

    sources = []
    monkeypatch.setattr("vision.sources.cameras.connect", lambda *_: connect())
    monkeypatch.setattr(play_command, "run_match", lambda _, source: sources.append(source) or 0)
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: attended)
    assert cacho("play").status == (0 if attended else 2)
    assert [(one.page, one.choice.source.kind != "none", one.note.key) for one in sources] == [
        (True, False, "no-camera-so-tap")
    ] * attended
