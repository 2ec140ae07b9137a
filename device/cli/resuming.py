"""Chooses the match that `cacho play` opens: the one that was left, unless another is asked for.

A flag asks for another. So does a setting edited since the last start, unless a match is under way.
"""

import logging
from dataclasses import replace

from device.cli.console import Console
from device.cli.what_to_play import Overrides, fixture_for, setup_and_equipment
from device.journal import facts
from device.journal.match import Match
from device.match.host import Host
from device.night import lineup
from device.night.lineup import Fixture
from device.service.settings import Settings
from device.text import Words
from rules.notation import record
from rules.rulings import Refused, say

_logger = logging.getLogger(__name__)


def _chosen_in(settings: Settings) -> dict[str, str]:
    play = settings.play
    chosen = {name: str(getattr(play, name)) for name in ("game", "players", "dice", "sets")}
    return chosen | {"house": str(sorted(settings.rules.items())), "language": settings.language}


def _edited(host: Host, settings: Settings) -> frozenset[str]:
    """The names of the settings that changed since the last start. Records their new values."""
    before, now = host.night.settings, _chosen_in(settings)
    if before != now:
        host.record(facts.Configured(now))
    return frozenset(name for name in now if before and before.get(name) != now[name])


def open_table(console: Console, host: Host, live: bool) -> Match:
    if not live:
        return host.open(setup_and_equipment(console))
    host.wake()
    edited, spoken = _edited(host, console.settings), host.night.language
    if console.args.lang or "language" in edited:
        host.speak(console.words.language)
    elif spoken:
        console.words = Words(spoken)
    return _match_to_open(console, host, edited)


def _request_as_text(console: Console) -> str:
    """The flags and settings as text, stored to recognise a start that repeats the last one."""
    try:
        fixture = setup_and_equipment(console)
    except Refused:  # the flags suit only the last match's game
        return repr(Overrides.by_flags(console))
    return f"{record.write(fixture.setup, ())}{fixture.equipment.dice} {fixture.equipment.sets}"


def _match_to_open(console: Console, host: Host, edited: frozenset[str]) -> Match:
    asked, last = _request_as_text(console), _last_match(host)
    if last is None:
        return host.open(setup_and_equipment(console), asked)
    host.note(last)
    night, like = host.night, Fixture(last.setup, last.equipment)
    left = lineup.between(night, like, *lineup.at_the_table(night, last))
    under_way = last.played and not last.game.over
    # Repeating the command, as after a power cut, resumes the night and does not ask for a new match.
    repeated = last.asked == asked and (under_way or night.queue or night.running or night.going_home)
    due, resolver = host.following(last) if last.game.over else left, host.resolver()

    def with_flags(fixture: Fixture, edited: frozenset[str] = frozenset()) -> Fixture:
        """The fixture changed by the flags, with its players under their present names."""
        wanted = fixture_for(console, fixture, edited)
        same = wanted.setup.players == fixture.setup.players
        return (
            replace(wanted, people=fixture.people)
            if same
            else replace(host.identified(wanted, resolver), people=())
        )

    if repeated:
        wanted = due
    elif under_way:
        began = lineup.between(night, like, *night.seated(last)[: len(last.setup.players)])
        wanted = left if with_flags(began) == began else with_flags(left)
    else:
        wanted = with_flags(due, edited)
    host.news += [news for n, news in enumerate(resolver.news) if news not in resolver.news[:n]]
    if wanted == left and not last.game.over:
        return last
    return host.open(due, last.asked) if wanted == due else host.open(wanted, asked)


def _last_match(host: Host) -> Match | None:
    last = host.last_match()
    try:
        return last and host.named(last.replayed())
    except Refused:
        _logger.warning("the last match does not fit today's rules", exc_info=True)
        host.journal.news = say("cannot-resume")
        return None
