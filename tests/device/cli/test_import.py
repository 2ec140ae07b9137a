"""`cacho import`, and the league by month."""

import pytest

from device.match import events
from device.match.host import Host
from tests.evening import start, wins


def record(winner="Ana", loser="Beto", date="2026-03-14"):
    dated = f"date: {date}\n" if date else ""
    header = f"cacho 1\ngame: futbol\nplayers: {winner}, {loser}\nrules: goals=1\n{dated}"
    return f"{header}\nset ball 4\n{winner} throws 11111\n{winner} awarded\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / f"acta-{len([*tmp_path.glob('acta-*')])}.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def wins_in(cacho, *flags):
    return {row["name"]: row["won"] for row in cacho("league", "--json", *flags).lines}


def test_records_join_the_league_in_the_month_of_their_date(cacho, saved):
    ran = cacho("import", saved(record()), saved(record("Beto", "ANA", "2/4/2026 21:30")), "--json")
    assert ran.lines == cacho("history", "--json").lines[::-1]
    assert [line["started"] for line in ran.lines] == ["2026-03-14T00:00:00", "2026-04-02T21:30:00"]
    assert wins_in(cacho, "--month", "2026-03") == {"Ana": 1, "Beto": 0}
    assert wins_in(cacho, "--month", "2026-4") == {"Beto": 1, "Ana": 0}
    assert (wins_in(cacho), wins_in(cacho, "--tonight")) == ({"Ana": 1, "Beto": 1}, {})
    assert cacho("league", "--month", "marzo").err == 'cacho: write the month as 2026-03, not "marzo"\n'


@pytest.mark.parametrize("date", ["2026-03-14", ""])
def test_the_same_match_twice_is_one(cacho, saved, date):
    file = saved(record(date=date))
    assert len(cacho("import", file, file, "--json").lines) == 1
    cacho("players", "rename", "Ana", "Anita")
    assert (cacho("import", file, "--json").lines, wins_in(cacho)) == ([], {"Anita": 1, "Beto": 0})


def test_the_same_moves_on_another_day_are_another_match(cacho, saved):
    cacho("import", saved(record() + record(date="2026-03-21")))
    assert wins_in(cacho) == {"Ana": 2, "Beto": 0}


def test_its_own_export_adds_nothing(cacho, rig, saved):
    start(rig)
    wins(rig, "Ana")
    rig.journal.close()
    assert cacho("import", saved(cacho("export").out), "--json").lines == []


@pytest.mark.parametrize(
    ("bad", "line"),
    [
        (record().replace("11111", "11117"), 17),
        (record(date="ayer"), 14),
        (record() + "Beto stands\n", 19),
        (record().replace("futbol", "dominó"), 11),
        (record(loser="ana"), 12),
        (record().replace("goals", "gols"), 13),
        ("cacho 1\n", 10),
    ],
)
def test_a_file_that_is_bad_in_part_names_the_line_and_adds_nothing(cacho, saved, bad, line):
    file = saved(record("Caro", "Dani") + bad)
    ran = cacho("import", saved(record("Eva", "Fito")), file)
    assert (ran.status, ran.err.count("\n"), f"{file}: line {line}:" in ran.err) == (2, 1, True), ran.err
    assert cacho("history", "--json").lines == cacho("players", "--json").lines == []


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("utf-8", "\r")]
)
def test_a_file_as_people_save_it(cacho, saved, encoding, newline):
    cacho("import", saved((record("Peña", "José") + record("José", "Pena")).replace("\n", newline), encoding))
    assert wins_in(cacho) == {"José": 1, "Peña": 1, "Pena": 0}


def test_another_tables_backup_brings_its_matches_as_they_count_there(cacho, rig, tmp_path, monkeypatch):
    for players, friendly in (("Beto Ana", True), ("Ana Beto", False)):
        start(rig, players, friendly=friendly)
        wins(rig, "Ana")
    rig.do(events.Rename("Ana", "Anita"))
    cacho("backup", tmp_path / "theirs.zip")
    monkeypatch.setenv("CACHO_DATA", str(tmp_path / "ours"))
    for added in (2, 0):
        assert len(cacho("import", tmp_path / "theirs.zip", "--json").lines) == added
    assert wins_in(cacho) == {"Anita": 1, "Beto": 0}


def test_an_import_does_not_take_the_place_of_the_match_in_play(cacho, rig, saved):
    start(rig, "Caro Dani")
    rig.type("Caro throws 12345")
    assert "import on its page" in cacho("import", saved(record())).err
    rig.journal.close()
    cacho("import", saved(record().removesuffix("Ana awarded\n")))
    assert Host(rig.journal).last_match().key == rig.session.match.key
