"""`cacho report`, and `cacho replay` of what it makes."""

import json
from zipfile import ZipFile

import pytest

from device.journal.match import Equipment
from device.match import events, rerun
from device.service import report, settings
from device.web.access import Access
from rules.moves import Throw
from tests.bar import GATHER, R_AHEAD
from tests.helpers import FIXTURES, setup_of

SAME = "From the same evidence, the referee comes to the same moves.\n"


@pytest.fixture
def reported(cacho, tmp_path):
    def make(rig, *which):
        rig.photos.flush()
        ran = cacho("report", *which, "--to", path := tmp_path / f"report{len(which)}.zip")
        assert (ran.status, ran.err) == (0, "")
        return path

    return make


def rulings(cacho, file):
    ran = cacho("replay", file, "--json")
    return [line["rulings"] for line in ran.lines if line["event"] == "move"], ran.status, ran.err


def shown(rig):
    said = rig.session.snapshot.say
    return [
        [{"law": r.law, "text": said(r.message)} for r in one.rulings] for one in rig.session.match.played
    ]


def test_a_film_is_reported_with_its_pictures_and_no_secret_and_runs_again(cacho, tmp_path):
    settings.users_file().parent.mkdir(parents=True)
    settings.users_file().write_text('[camera]\nsource = "rtsp://admin:s3creto@cam.example/"\nfps = 12\n')
    played = cacho("play", "--source", FIXTURES / "rendered-match", "--json").lines
    code = Access(settings.data_folder()).code
    (made,) = cacho("report", "--to", path := tmp_path / "report.zip", "--json").lines
    with ZipFile(path) as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    assert made["photographs"] == [name for name in files if name.endswith(".jpg")] != []
    assert all(name in files["README.txt"].decode() for name in made["photographs"])
    assert json.loads(files["cacho-report.json"])["photographs"] == made["photographs"]
    assert files["settings.toml"] == b"[camera]\nfps = 12\n"
    assert not any(b"s3creto" in text or f'"{code}"'.encode() in text for text in files.values())
    assert rulings(cacho, path) == ([line["rulings"] for line in played if line["event"] == "move"], 0, SAME)
    assert cacho("report", "--to", path).status == 2  # it is never written over


def test_corrections_a_pause_a_restart_and_a_rematch_run_again(cacho, rig_with, reported):
    rig = rig_with(setup_of(rules="goals=1"))
    rig.watch(R_AHEAD)
    rig.do(events.CorrectDie(0, 0, "3", "5"), events.Pause(True))
    rig.watch("L slides 2")
    rig.do(events.Pause(False))
    rig = rig_with(match=rig.session.match)
    rig.type("set ball 4")
    rig.watch(f"L throws 11111; R throws 22346; {GATHER}")
    first = shown(rig)
    rig.watch(R_AHEAD + GATHER)
    assert (rig.session.match.game.over, len(rig.session.match.game.results)) == (False, 1)
    assert rulings(cacho, reported(rig)) == (shown(rig), 0, SAME)
    assert rulings(cacho, reported(rig, 1)) == (first, 0, SAME)


def test_a_match_that_was_corrected_after_it_left_the_table(cacho, rig, reported):
    rig.watch(R_AHEAD)
    version = f"{rig.session.match.key}/{len(rig.session.match.log.entries)}"
    rig.do(events.NewMatch(setup_of("cubilete"), Equipment()))
    rig.do(events.Request(events.CorrectDie(0, 0, "3", "5"), version=version))
    read = report.read(path := reported(rig, 1))
    assert (read.record.moves[0], rulings(cacho, path)[1:]) == (Throw(0, "22456"), (0, SAME))
    assert rerun.moves_from(read.evidence, corrected=False)[0] == Throw(0, "22346")


def test_a_referee_that_has_changed_says_where_it_differs(cacho, rig, reported, monkeypatch):
    rig.watch(R_AHEAD)
    path = reported(rig)
    monkeypatch.setattr(rerun, "moves_from", lambda _: [Throw(0, "22346")])
    assert rulings(cacho, path)[1:] == (1, "From the same evidence, the referee differs at move 2.\n")


def test_a_match_whose_evidence_is_gone_still_has_its_moves(cacho, rig, reported, tmp_path):
    rig.watch(R_AHEAD)
    rig.photos.close()
    (tmp_path / "data" / "photos.db").unlink()
    assert "no pictures" in cacho("report", "--to", tmp_path / "report.zip").out
    moves, status, note = rulings(cacho, tmp_path / "report.zip")
    assert (moves, status, "none of the referee's evidence" in note) == (shown(rig), 0, True)


@pytest.mark.parametrize("evidence", [b"{", b'{"is": "Begun"}', b'{"is": "Nothing"}', b"[]", None])
def test_a_damaged_report_gets_one_line(cacho, rig, reported, tmp_path, evidence):
    rig.watch(R_AHEAD)
    with ZipFile(reported(rig)) as good, ZipFile(bad := tmp_path / "bad.zip", "w") as spoiled:
        for name in ("cacho-report.json", "match.cacho"):
            spoiled.writestr(name, good.read(name))
        if evidence:
            spoiled.writestr("evidence.jsonl", evidence)
    assert cacho("replay", bad) == (2, "", f"cacho: {bad} is not a report, or it is damaged\n")


@pytest.mark.parametrize("path", sorted((FIXTURES / "reports").glob("*.zip")), ids=lambda path: path.stem)
def test_the_referee_needs_no_correction_to_follow_each_kept_report(path):
    read = report.read(path)
    assert tuple(rerun.moves_from(read.evidence, corrected=False)) == read.record.moves
