"""Who plays next: the tournament's next pair, else the winner and the queue, else the same again."""

from dataclasses import replace
from typing import NamedTuple

from device.journal.facts import Drawn
from device.journal.match import Equipment, Match
from device.night import people
from device.night.night import Night
from rules.rulings import Message, say
from rules.setup import Setup


class Fixture(NamedTuple):
    setup: Setup
    equipment: Equipment


def at_the_table(match: Match) -> tuple[str, ...]:
    return tuple(match.players[seat] for seat in match.game.seated)


def waiting(night: Night, match: Match) -> tuple[str, ...]:
    """Whoever has joined the match in play is waiting no more."""
    return people.without(night.waiting, at_the_table(match))


def rematch(match: Match) -> Fixture:
    setup = match.setup.rematch(match.game)
    players = tuple(match.renamed.get(name, name) for name in setup.players)
    return Fixture(replace(setup, players=players), match.equipment)


def tie(drawn: Drawn, pair: tuple[str, str], seated: tuple[str, ...] = ()) -> Fixture:
    """A player who stays at the table keeps his chair."""
    moves = people.among(pair[0], seated[1:2]) or people.among(pair[1], seated[:1])
    setup = Setup.agree(drawn.game, pair[::-1] if moves else pair, rules=drawn.rules)
    return Fixture(setup, Equipment(drawn.dice, drawn.sets))


def following(night: Night, match: Match) -> Fixture:
    """The match after this finished one."""
    if night.tournament and (pairs := night.tournament.to_play):
        return tie(night.tournament.drawn, pairs[0], match.players)
    queue = list(waiting(night, match))
    return _winner_stays(match, queue) if queue else rematch(match)


def _winner_stays(match: Match, queue: list[str]) -> Fixture:
    """The queue takes the chairs that were left empty, then those of the losers, lowest score first."""
    game = match.game
    chairs = {seat: match.players[seat] for seat in game.seated}
    empty = min(len(queue), max(0, len(match.setup.players) - len(chairs)))
    arrivals, queue = queue[:empty], queue[empty:]
    losers = sorted((seat for seat in chairs if seat != game.winner), key=lambda seat: game.score[seat])
    chairs |= dict(zip(losers if game.score[1:] else chairs, queue, strict=False))  # alone, nobody stays
    leader = None if game.next_leader is None or game.winner is None else list(chairs).index(game.winner)
    return Fixture(
        replace(match.setup, players=(*chairs.values(), *arrivals), leader=leader), match.equipment
    )


def next_up(night: Night, match: Match) -> Message | None:
    """Who should get ready. None, if it will be the same players again."""
    names = _next_players(night, match)
    return _naming("next-up", names) if names else None


def after_full_time(night: Night, match: Match) -> Message | None:
    """Who is next, or who has won the tournament by this match."""
    tournament = night.tournament
    if tournament and tournament.champions and tournament.last_match == match.key:
        return _naming("champions", tournament.champions)
    return next_up(night, match)


def _naming(key: str, names: tuple[str, ...]) -> Message:
    return say(key, count=len(names), others=", ".join(names[:-1]), last=names[-1])


def _next_players(night: Night, match: Match) -> tuple[str, ...]:
    if night.tournament and (pairs := night.tournament.to_play):
        if match.game.over:
            return following(night, match).setup.players
        return next((pair for pair in pairs if people.without(pair, match.players)), ())
    queue = waiting(night, match)
    return following(night, match).setup.players if queue and match.game.over else queue[:1]
