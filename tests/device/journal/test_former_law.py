"""A match that was stored before S6 was put right."""

from contextlib import closing
from dataclasses import replace

from device.journal.match import Equipment, Match, Played
from device.journal.writer import Journal
from rules.notation import record
from tests.helpers import setup_of
from tests.rules.test_sheet_variants import FORMER


def test_it_keeps_its_winner_and_its_rematch_has_todays_law(tmp_path):
    read = record.read(FORMER)
    match = replace(Match.new(read.setup, Equipment(), league=True), setup=read.setup)
    with closing(Journal(tmp_path)) as journal:
        journal.store(match.rewritten([Played(move, 0) for move in read.moves], "play"))
        (header,) = journal.archive.rows("SELECT setup FROM matches")
        stored = journal.archive.keyed(match.key)
    assert header == ("cacho 1\ngame: generala\nplayers: Ana, Beto\nrules: outright=true\n\n",)
    assert stored.game.winner == 0
    assert Match.new(stored.setup.rematch(stored.game), Equipment(), True).setup == setup_of("generala")
