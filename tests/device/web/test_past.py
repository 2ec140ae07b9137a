"""The list of past matches."""

import sqlite3
from dataclasses import replace

from device.web import views


def test_a_page_costs_the_same_at_any_size_and_the_pages_reach_the_first_match(rig, monkeypatch):
    rig.type("1 awarded")
    steps, connect = [], sqlite3.connect

    def counting(*args, **options):
        db = connect(*args, **options)
        db.set_progress_handler(lambda: steps.append(1), 10)
        return db

    def page(before=None):
        steps.clear()
        return views.past(rig.journal.archive, rig.session.snapshot, before), len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    costs = []
    for keys in (range(60), range(60, 600)):
        for key in keys:
            rig.journal.hold(replace(rig.session.match, key=str(key)))
        rig.journal.flush()
        costs.append(page()[1])
    pages = [page()[0]]
    while pages[-1]["earlier"]:
        pages.append(page(pages[-1]["earlier"])[0])
    assert 0 < costs[1] < 1.1 * costs[0]
    assert [match["id"] for one in pages for match in one["matches"]] == list(range(601, 0, -1))
