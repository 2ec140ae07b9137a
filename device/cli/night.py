"""`cacho league` and `cacho players`."""

from contextlib import closing

from device.cli.console import Console, print_file
from device.journal.archive import Archive
from device.journal.writer import Journal
from device.match.host import Host
from device.night import league as standings
from device.night import people, tables
from device.night.night import Night
from rules.names import folded
from rules.rulings import Refused
from rules.setup import game_named

_RENAME = ("rename", "renombra")


def league(console: Console) -> int:
    args, words = console.args, console.words
    game = game_named(args.game).name if args.game else None
    night = Night.stored(Archive(console.data), console.complain)
    rows = standings.table(night.results(game, args.tonight))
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
        _rename(console, *change[1:])
    known = sorted(Night.stored(Archive(console.data), console.complain).known, key=folded)
    for name in known:
        console.out({"name": name}, people.shown(name, console.words))
    if not known and not console.args.json:
        console.note(console.words("no-matches"))
    return 0


def _rename(console: Console, old: str, new: str) -> None:
    Night.stored(Archive(console.data))  # names a damaged journal, which only a referee may set aside
    try:
        journal = Journal(console.data)
    except Refused as error:
        raise Refused("rename-on-the-page") from error
    with closing(journal):
        host = Host(journal)
        last = host.last_match()
        host.rename(old, new, last and host.named(last))
        journal.flush()
        if journal.fault:
            raise Refused("file-unwritable", file=str(journal.archive.path), why=journal.fault)
