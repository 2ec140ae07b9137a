"""`cacho history`, `cacho export` and `cacho replay`."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from zipfile import is_zipfile

from device.cli.console import Console, print_file
from device.cli.narrator import narrator, score_line
from device.journal import export as formats
from device.journal.archive import BAD_DATA, Archive, Listed
from device.journal.match import Equipment, Match, Played
from device.match import announcer
from device.night import people
from device.night.night import Night
from device.service.files import faults_in, read_text
from device.text import Words
from rules.notation import record
from rules.rulings import Refused


def print_match(console: Console, night: Night, match: Listed) -> None:
    summary, league = match.summary, match.league and night.counts(match.key) == "league"
    names = [people.shown(night.name_now(name, match.key), console.words) for name in summary["players"]]
    score = score_line(summary | {"players": names})
    state = "" if summary["over"] or console.args.json else f"  ({console.words('unfinished')})"
    text = f"{match.id:>4}  {match.started[:16].replace('T', ' ')}  {summary['game']:<8}  {score}{state}"
    console.out({"id": match.id, "started": match.started, "league": league, **summary}, text)


def history(console: Console) -> int:
    archive = Archive(console.data)
    matches, night = archive.listed(on_damage=console.complain), Night.stored(archive)
    for match in matches:
        print_match(console, night, match)
    if not matches and not console.args.json:
        console.note(console.words("no-matches"))
    return 0


def chosen_id(console: Console) -> int:
    """The match that the command names, or else the latest."""
    stored = Archive(console.data).listed
    number = console.args.id or next((match.id for match in stored(on_damage=console.complain)), None)
    if number is None:
        raise Refused("no-matches")
    return number


def export(console: Console) -> int:
    archive, number = Archive(console.data), chosen_id(console)
    write = formats.as_csv if console.args.csv else formats.as_notation
    spanish = console.args.spanish
    text = write(archive.numbered(number), Words("es") if spanish else console.words, spanish)
    if console.args.json:
        console.out({"id": number, "text": text}, None)
    else:
        print_file(text, for_a_spreadsheet=console.args.csv)
    return 0


def replay(console: Console) -> int:
    file: Path = console.args.file
    if file.is_file() and is_zipfile(file):
        return _run_again(console, file)
    text = read_text(file, record.MOST_BYTES)
    with faults_in(file):
        read = record.read(text)
    _narrate(console, read)
    return 0


def _run_again(console: Console, file: Path) -> int:
    """Runs a report's evidence through the referee, and says whether the moves match those recorded."""
    from device.match import rerun  # the referee is slow to import
    from device.service import report

    read = report.read(file)
    recorded = read.record.moves
    try:
        moves = tuple(rerun.moves_from(read.evidence)) if read.evidence else recorded
        _narrate(console, replace(read.record, moves=moves))
    except BAD_DATA as error:
        raise Refused("report-damaged", file=str(file)) from error
    differs = next((n for n, (a, b) in enumerate(zip_longest(moves, recorded), 1) if a != b), 0)
    console.note(console.words("report-rerun" if read.evidence else "report-no-evidence", differs=differs))
    return int(differs > 0)


def _narrate(console: Console, read: record.Record) -> None:
    tell, match, told = narrator(console), Match("", "", read.setup, Equipment(), league=False), 0
    tell({"event": "start", "game": match.game.name, "players": list(read.setup.players)})
    for move in read.moves:
        before, match = match, match.rewritten(match.played.plus(Played(move, 0)), "play")
        for line in announcer.lines_for(before, match, told, console.words):
            tell(line)
        told = max(told, len(match.game.results))
    tell({"event": "end", **match.summary()})
