"""What a release has stored must open, whole, for ever. These files are never made again."""

import math
import shutil
from contextlib import closing
from typing import get_args

import pytest

from device.journal import database, facts
from device.journal.archive import Archive
from device.journal.formats import JOURNAL
from device.journal.photos import PhotoStore
from device.journal.writer import Journal
from device.match import events, rerun
from device.night.night import Night
from device.referee.evidence import NewCamera
from device.service import settings
from rules.moves import Agreed, Award, Gap
from rules.notation import record
from tests.evening import awaited, id_of, night_of, points, waiting, wins
from tests.helpers import FIXTURES
from vision.reading import teach

FORMATS = FIXTURES / "formats"


def test_version_1_of_the_journal_and_the_notation(tmp_path):
    folder = shutil.copytree(FORMATS, tmp_path / "copy")
    match = Archive(folder).numbered(1).replayed()
    assert (match.setup.players, match.game.score, match.game.fouls) == (
        ("Doña Inés", "O'Neil, Jr."),
        (1, 2),
        1,
    )
    assert [entry.cause for entry in match.log.entries[-3:]] == ["correction", "undo", "redo"]
    assert len(match.lying.dice) == 5
    assert PhotoStore(folder, 0).photo(match.played[0].photo)[0].startswith(b"\xff\xd8")
    written = record.read((folder / "match.cacho").read_text("utf-8"))
    assert written == record.Record(match.setup, tuple(one.move for one in match.played))


@pytest.mark.parametrize("stored", ["journal.db", "journal-2.db", "journal-3.db", "journal-4.db"])
def test_each_version_of_the_journal_is_listed_alike_before_and_after_it_is_migrated(tmp_path, stored):
    shutil.copy(FORMATS / stored, tmp_path / "journal.db")
    (*_, listed), match = Archive(tmp_path).listed(), Archive(tmp_path).numbered(1)
    assert (match.game.score, listed.summary["score"], len(listed.summary["hands"])) == (
        (1, 2),
        [1, 2],
        len(match.game.results),
    )
    night = Night.stored(Archive(tmp_path))
    assert (tmp_path / "journal.db").read_bytes() == (FORMATS / stored).read_bytes()
    with closing(Journal(tmp_path)) as journal:
        journal.store(match)
    assert Archive(tmp_path).rows("PRAGMA user_version") == [(JOURNAL.version,)]
    assert (Archive(tmp_path).listed()[-1], Night.stored(Archive(tmp_path))) == (listed, night)
    assert Archive(tmp_path).numbered(1) == match


def test_version_3_of_the_journal_keeps_the_night(tmp_path):
    shutil.copy(FORMATS / "journal-3.db", tmp_path / "journal.db")
    night = Night.stored(Archive(tmp_path))
    waiting = [night.people.label(one) for one in night.queue]
    assert (night.outcomes[0].players, waiting, night.language) == (("Inés", "O'Neil, Jr."), ["Eva"], "es")
    (tournament,) = night.championships.values()
    assert [night.people.label(one) for one in tournament.entrants] == ["Inés", "O'Neil, Jr.", "Eva"]
    assert (tournament.called_off, night.counts(night.outcomes[0].key)) == (True, "friendly")


def test_version_3_keeps_everybodys_results_and_its_knock_out_goes_on(tmp_path, rig_with):
    """The figures are those that its own release gave.

    It has a merge, a renaming, a newcomer under the old name, a Peña and a Pena, and two tournaments.
    """
    (tmp_path / "data").mkdir()
    shutil.copy(FORMATS / "journal-3-league.db", tmp_path / "data" / "journal.db")
    rig = rig_with(match=Archive(tmp_path / "data").last_live().replayed())
    night = night_of(rig)
    assert points(rig) == {"Ana": 9, "Pena": 6, "Berto": 6, "Beto": 3, "Daniel": 3, "Caro": 0}
    assert (points(rig, tonight=True), waiting(rig)) == (
        {"Berto": 3, "Daniel": 3, "Ana": 0, "Caro": 0},
        ("Gabi", "Fito"),
    )
    round_robin, knock_out = night.championships.values()
    assert [night.people.label(one) for one in round_robin.champions] == ["Ana"]
    for winner in ("Eva", "Daniel"):
        wins(rig, winner)
    assert (awaited(rig), len(knock_out.ties)) == ("Daniel wins the match. Daniel wins Knock-out", 4)
    rig.do(events.Unmerge(*night.people.merged_into(id_of(rig, "Pena"))))
    assert (points(rig)["Peña"], points(rig)["Pena"]) == (3, 3)


def test_a_damaged_journal_of_an_old_version_is_migrated_as_it_is_salvaged(tmp_path):
    data = bytearray((FORMATS / "journal-3-league.db").read_bytes())
    page = data.find(b"p1 throws 11111") // 4096 * 4096
    data[page : page + 8] = b"\xff" * 8
    (damaged := tmp_path / "damaged.db").write_bytes(data)
    with closing(database.open_to_write(tmp_path / "journal.db", JOURNAL, durable=False)) as db:
        database.salvage(damaged, db, JOURNAL)
    night = Night.stored(Archive(tmp_path))
    assert ([night.people.label(one) for one in night.queue], len(night.championships)) == (
        ["Gabi", "Fito"],
        2,
    )


def test_version_5_of_the_journal_keeps_every_kind_of_fact(tmp_path):
    shutil.copy(FORMATS / "journal-5.db", tmp_path / "journal.db")
    assert {type(fact) for fact in Archive(tmp_path).facts()} == set(get_args(facts.Fact))
    night = Night.stored(Archive(tmp_path))
    (cup,) = night.championships.values()
    assert [(row.name, row.points) for row in cup.tables[0]] == [
        ("Ana (flaca)", 6),
        ("Dani", 3),
        ("Beto", 3),
        ("Caro", 0),
    ]


def test_version_4_of_the_journal_keeps_each_moves_dice_its_gaps_and_its_guesses(tmp_path):
    shutil.copy(FORMATS / "journal-4.db", tmp_path / "journal.db")
    match = Archive(tmp_path).numbered(2)
    assert sorted(face for _, face in match.played[0].dice) == list("22346")
    assert [one.move for one in match.played[3:6]] == [Gap(), Agreed(), Award(0, instead=True)]
    assert (match.played[-2].move, Archive(tmp_path).listed()[0].summary["unsure"]) == (
        Award(1, guessed=True),
        True,
    )


def test_version_3_of_the_photographs_keeps_the_referees_evidence(tmp_path):
    shutil.copy(FORMATS / "photos-3.db", tmp_path / "photos.db")
    with closing(PhotoStore(tmp_path, 0)) as photos:
        begun, camera = rerun.read(*photos.evidence("a match"))
    assert (begun.setup.players, camera) == (("Jugador 1", "Jugador 2"), NewCamera(math.inf))


def test_version_1_of_the_settings():
    loaded = settings.load(FORMATS / "settings.toml")
    assert (loaded.play.stillness_s, loaded.house_rules("futbol")[0], loaded.pins.buzzer) == (15, "oruro", 12)


def test_version_1_of_taught_dice():
    assert set(teach.load(FORMATS, "poker").faces) == set(range(6))
