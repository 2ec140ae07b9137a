"""A line from the keyboard or the page, as a command or as a move."""

from device.journal.match import Match
from device.match import events
from device.night.lineup import Fixture
from rules.moves import Join, Move, Throw, Toss
from rules.names import folded, tidy_names
from rules.notation import lines
from rules.rulings import Refused, say

_HELP = events.News(say("typed-help"))
_COMMANDS: dict[str, events.Command | events.News] = {
    "undo": events.Undo(), "deshacer": events.Undo(),
    "redo": events.Redo(), "rehacer": events.Redo(),
    "pause": events.Pause(True), "pausa": events.Pause(True),
    "resume": events.Pause(False), "seguir": events.Pause(False),
    "help": _HELP, "ayuda": _HELP, "?": _HELP,
}  # fmt: skip


def command(line: str) -> events.Command | events.News:
    return _COMMANDS.get(folded(line)) or events.Play(line)


def move(line: str, match: Match) -> Move | None:
    found = lines.read(line, match.players, match.game.kinds)
    # The name must also differ from those in the record, from before any renaming.
    if isinstance(found, Join):
        tidy_names([found.name], beside=match.entered_names)
    return found


def opening(line: str, finished: Match, fixture: Fixture) -> Throw | Toss | None:
    """The first move of the next match, or None if the line is about the finished match."""
    try:
        if not isinstance(move(line, finished), Throw | Toss):
            return None
    except Refused:
        pass  # the line may name a player of the next match
    found = lines.read(line, fixture.setup.players, fixture.setup.game.kinds)
    return found if isinstance(found, Throw | Toss) else None
