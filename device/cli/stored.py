"""`cacho history`, `cacho export` and `cacho replay`."""

from device.cli.console import Console, print_file
from device.cli.narrator import narrator, score_line
from device.journal import export as formats
from device.journal.archive import Archive, Listed
from device.journal.match import Equipment, Match, Played
from device.match import announcer
from device.night import people
from device.night.night import Night
from device.service.settings import read_text
from device.text import Words
from rules.notation import record
from rules.rulings import Refused


def tell_of(console: Console, night: Night, match: Listed) -> None:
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
        tell_of(console, night, match)
    if not matches and not console.args.json:
        console.note(console.words("no-matches"))
    return 0


def export(console: Console) -> int:
    archive, number = Archive(console.data), console.args.id
    number = number or next((match.id for match in archive.listed(on_damage=console.complain)), None)
    if number is None:
        raise Refused("no-matches")
    write = formats.as_csv if console.args.csv else formats.as_notation
    spanish = console.args.spanish
    text = write(archive.numbered(number), Words("es") if spanish else console.words, spanish)
    if console.args.json:
        console.out({"id": number, "text": text}, None)
    else:
        print_file(text, for_a_spreadsheet=console.args.csv)
    return 0


def replay(console: Console) -> int:
    text = read_text(console.args.file, record.MOST_BYTES)
    try:
        read = record.read(text)
    except Refused as error:
        raise Refused("in-file", file=str(console.args.file), why=error.message) from error
    tell, match, told = narrator(console), Match("", "", read.setup, Equipment(), league=False), 0
    tell({"event": "start", "game": match.game.name, "players": list(read.setup.players)})
    for move in read.moves:
        before, match = match, match.rewritten(match.played.plus(Played(move, 0)), "play")
        for line in announcer.lines_for(before, match, told, console.words):
            tell(line)
        told = max(told, len(match.game.results))
    tell({"event": "end", **match.summary()})
    return 0
