"""What the table can set right in Futbol: the score, the ball, the captain, the volteos and a sit down."""

from collections.abc import Mapping
from typing import cast

from device.journal.match import Match
from device.match import events
from device.match.last_word import LastWord, Setting, counts, whose
from device.match.menu import corrections
from device.match.views import Offered
from rules.futbol.match import Futbol
from rules.futbol.pitch import ZONES, zone_name
from rules.game import MOST_POINTS, Game
from rules.moves import Allow, Decide, Move, SetRight, SitDown, Throw, Void
from rules.rulings import Message, dashed, say

_MOST_GOALS_MISSED = 5  # in a match with no goal limit


class FutbolLastWord(LastWord):
    def settings(self, game: Game) -> list[Setting]:
        match, zones = cast(Futbol, game), range(ZONES)
        most = match.house.goals or min(MOST_POINTS, max(match.score) + _MOST_GOALS_MISSED)
        volteos = counts(match, "volteos", match.volteos, match.house.volteos)
        return [
            *counts(match, "score", match.score, most),
            Setting("ball", say("setting-ball"), match.pitch.ball, zones, [*map(zone_name, zones)]),
            whose(match, "setting-captain", match.pitch.captain),
            *(one for one in volteos if len(one.choices) > 1),
        ]

    def judged(self, game: Game, hands: Mapping[int, str], on_the_board: bool) -> list[Move]:
        """One player's dice alone belong to the hand in play, since with one set that is all there is."""
        match, played = cast(Futbol, game), list[Move]()
        this_hand = on_the_board or (match.in_play and len(hands) == 1)
        held = match.dice if this_hand else (None, None)
        if match.in_play and any(match.dice) and not this_hand:
            played.append(Void())
        for seat in sorted(hands, key=lambda seat: seat != match.pitch.captain):
            if hands[seat] != held[seat]:
                played.append((Allow if held[seat] else Throw)(seat, hands[seat]))
        for move in played:
            match, _ = match.play(move)
        return [*played, Decide()] if match.in_play and match.hand.complete else played

    def missed(self, match: Match, index: int | None) -> Offered:
        return corrections.whose(match, "sit-down", lambda seat: events.Insert(SitDown(seat), index))

    def changes(self, move: SetRight) -> list[Message]:
        volteos = [say("set-volteos", counts=dashed(move.volteos))] if move.volteos else []
        return [*super().changes(move), *([] if move.ball is None else [zone_name(move.ball)]), *volteos]


LAST_WORD = FutbolLastWord()
