"""`cacho league`, `cacho players` and `cacho import`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from device.cli.console import Console, print_file
from device.cli.history import print_match
from device.journal.archive import Archive
from device.journal.writer import Journal
from device.match import events
from device.match.host import Host
from device.night import league as standings
from device.night import people, tables
from device.night.night import Night
from device.service.importing import matches_in
from rules.names import folded
from rules.rulings import Refused
from rules.setup import game_named

_RENAME = ("rename", "renombra")


def league(console: Console) -> int:
    args, words = console.args, console.words
    game = game_named(args.game).name if args.game else None
    month = "" if args.month is None else standings.month(args.month)
    night = Night.stored(Archive(console.data), console.complain)
    rows = standings.table(night.results(game, args.tonight, month))
    if args.csv and not args.json:
        print_file(tables.as_csv(rows, words), for_a_spreadsheet=True)
        return 0
    heading, *texts = tables.as_lines(rows, words)
    if not args.json:
        (print if rows else console.note)(heading if rows else words("no-results"))
    for row, text in zip(rows, texts, strict=True):
        console.out({"name": row.name, **{name: getattr(row, name) for name in tables.COUNTS}}, text)
    return 0


def players(console: Console) -> int:
    if change := console.args.change:
        if len(change) != 3 or folded(change[0]) not in _RENAME:
            raise Refused("bad-players-command")
        with _hosting(console, "rename-on-the-page") as host:
            host.do(events.Rename(*change[1:]), host.last_match())
    night = Night.stored(Archive(console.data), console.complain)
    known = sorted(map(night.people.label, night.known), key=folded)
    for name in known:
        console.out({"name": name}, people.shown(name, console.words))
    if not known and not console.args.json:
        console.note(console.words("no-matches"))
    return 0


def import_(console: Console) -> int:
    """If any of the files is bad, nothing is added."""
    matches = [one for file in console.args.files for one in matches_in(file, str(file))]
    with _hosting(console, "import-on-the-page") as host:
        added = host.add_matches(matches)
    for match in reversed(host.journal.archive.listed(len(added))):
        print_match(console, host.night, match)
    for news in host.news:
        console.note(console.words(news))
    return 0


@contextmanager
def _hosting(console: Console, if_busy: str) -> Iterator[Host]:
    """Opens the journal for a command. The changes are stored at the end, all or none."""
    Night.stored(Archive(console.data))  # refuses a damaged journal, which only play may set aside
    try:
        journal = Journal(console.data)
    except Refused as error:
        raise Refused(if_busy) from error
    with closing(journal):
        yield Host(journal)
        journal.flush()
        if journal.fault:
            raise Refused("file-unwritable", file=str(journal.archive.path), why=journal.fault)
