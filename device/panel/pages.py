"""What each page of the menu offers, and what the three buttons do in every view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, get_args

from device import events
from device.events import Pressed
from device.journal.fairness import Fairness
from device.journal.match import Kit, Match
from device.panel.menu import FairDice, Invite, Item, Menu, Outcome, Review, View
from device.referee.customs import Sets
from device.text import Words
from rules import dice as faces
from rules import moves
from rules.futbol.pitch import ZONES
from rules.game import put
from rules.rulings import Message, say
from rules.setup import GAMES, Setup, folded, house_for
from vision.table import FACES

T = TypeVar("T")
_CANCEL = Item(say("menu-cancel"), lambda: None)
_HIGHEST_SCORE_OFFERED = 20


def _text(value: object) -> Message:
    return say("as-is", text=str(value))


def _pick(
    title: Message,
    options: Iterable[T],
    then: Callable[[T], Outcome],
    now: object = None,
    label: Callable[[T], Message] = _text,
) -> Outcome:
    """A page of values, opening on the present one. A choice of one is not asked."""
    values = list(options)
    if len(values) == 1:
        return then(values[0])
    items = [Item(label(value), partial(then, value)) for value in values]
    return Menu(title, [*items, _CANCEL], next((n for n, value in enumerate(values) if value == now), 0))


@dataclass(frozen=True)
class Pages:
    match: Match
    words: Words
    fairness: Callable[[], list[Fairness]]

    def press(self, view: View | None, press: Pressed) -> Outcome:
        side = int(press.button == "right")
        match view, press.button:
            case Menu(), _:
                return view.press(press)
            case None, "middle":
                return self._main() if press.held else self._review(len(self.match.played))
            case None, _:
                return events.Call(side)
            case Review(index), "middle":
                return self._mend(index) if press.held else self._review(index)
            case Review(), _:
                return self._fair_dice(-side)
            case FairDice(players, seat), "left" | "right":
                return FairDice(players, (seat + 2 * side - 1) % len(players))
        return None

    def _review(self, before: int) -> Review | None:
        shown = (n for n in range(before - 1, -1, -1) if self.match.played[n].rulings)
        return next(map(Review, shown), None)

    def _fair_dice(self, seat: int) -> FairDice:
        players = self.fairness()
        return FairDice(players, seat % len(players))

    def _main(self) -> Menu:
        match = self.match
        offered: list[tuple[str, bool, Callable[[], Outcome]]] = [
            ("undo", bool(match.log.past), events.Undo),
            ("redo", bool(match.log.future), events.Redo),
            ("set-right", True, self._set_right),
            ("resume" if match.paused else "pause", True, partial(events.Pause, not match.paused)),
            ("new-match", True, self._new_match),
            ("fair-dice", True, partial(self._fair_dice, 0)),
            ("phone", True, Invite),
            ("teach", True, events.Teach),
            ("language", True, partial(events.Speak, "es" if self.words.language == "en" else "en")),
            (
                "shut-down",
                True,
                lambda: Menu(say("menu-shut-down"), [_CANCEL, Item(say("menu-shut-down"), events.ShutDown)]),
            ),
        ]
        return Menu(
            say("menu"), [*(Item(say(f"menu-{name}"), choose) for name, on, choose in offered if on), _CANCEL]
        )

    # Setting things right

    def _seat(
        self, title: str, then: Callable[[int], Outcome], seats: Iterable[int] | None = None
    ) -> Outcome:
        everyone = range(len(self.match.setup.players))
        return _pick(
            say(title),
            everyone if seats is None else seats,
            then,
            label=lambda seat: say("seat-name", seat=seat),
        )

    def _set_right(self) -> Menu:
        now = self.match.game.standing

        def count(name: str, seat: int) -> Outcome:
            counts = getattr(now, name)

            def change(count: int) -> dict[str, Any]:
                return {name: put(counts, seat, count)}

            return _pick(
                say(f"menu-{name}"),
                range(max(_HIGHEST_SCORE_OFFERED, *counts) + 1),
                lambda n: events.Insert(replace(moves.SetRight(), **change(n))),
                counts[seat],
            )

        def ball() -> Outcome:
            return _pick(
                say("menu-ball"),
                range(ZONES),
                lambda zone: events.Insert(moves.SetRight(ball=zone)),
                now.ball,
                lambda zone: say("zone", zone=zone, seat=int(zone > ZONES // 2)),
            )

        offered: list[tuple[str, object, Callable[[], Outcome]]] = [
            ("award", True, lambda: self._seat("menu-award", lambda seat: events.Insert(moves.Award(seat)))),
            ("score", True, lambda: self._seat("menu-score", partial(count, "score"))),
            ("ball", now.ball is not None, ball),
            (
                "captain",
                True,
                lambda: self._seat("menu-captain", lambda seat: events.Insert(moves.SetRight(captain=seat))),
            ),
            ("volteos", now.volteos, lambda: self._seat("menu-volteos", partial(count, "volteos"))),
        ]
        items = [Item(say(f"menu-{name}"), choose) for name, on, choose in offered if on]
        return Menu(say("menu-set-right"), [*items, *self._missed(None), _CANCEL])

    def _missed(self, index: int | None) -> list[Item]:
        game = self.match.game if index is None else self.match.after(index)

        def dice(seat: int, reroll: bool, so_far: str = "") -> Outcome:
            if len(so_far) < faces.HAND:
                title = say("menu-dice", dice=" ".join(so_far.ljust(faces.HAND, "_")))
                return _pick(
                    title, FACES[self.match.kit.dice], lambda face: dice(seat, reroll, so_far + face)
                )
            held, five = game.dice[seat] or "", faces.in_order(so_far)
            return events.Insert(
                moves.Reroll.between(seat, held, five) if reroll else moves.Throw(seat, five), index
            )

        items = [
            Item(
                say("menu-missed-throw"),
                lambda: self._seat("menu-missed-throw", lambda seat: dice(seat, False)),
            ),
            Item(
                say("menu-missed-reroll"),
                lambda: self._seat("menu-missed-reroll", lambda seat: dice(seat, True)),
            ),
        ]
        if game.standing.ball is not None:
            items.append(
                Item(
                    say("menu-sit-down"),
                    lambda: self._seat(
                        "menu-sit-down", lambda seat: events.Insert(moves.SitDown(seat), index)
                    ),
                )
            )
        return items

    def _mend(self, index: int) -> Menu:
        move, hands = self.match.played[index].move, list(self.match.dice_at(index))

        def die(seat: int) -> Outcome:
            def really(old: str) -> Outcome:
                others = (face for face in (faces.PIPS if old in faces.PIPS else faces.POKER) if face != old)
                return _pick(
                    say("menu-really", face=old), others, partial(events.CorrectDie, index, seat, old)
                )

            return _pick(say("menu-which-die"), dict.fromkeys(hands[seat] or ""), really)

        items = (
            [Item(say("menu-overrule"), partial(events.Overrule, index))]
            if isinstance(move, moves.Foul)
            else []
        )
        if any(hands):
            items.append(
                Item(
                    say("menu-correct-die"),
                    lambda: self._seat("menu-correct-die", die, (n for n, hand in enumerate(hands) if hand)),
                )
            )
        return Menu(
            say("menu-mend"),
            [*items, Item(say("menu-strike"), partial(events.Strike, index)), *self._missed(index), _CANCEL],
        )

    # A new match. Each page opens on the present choice, so the same again is a few taps.

    def _new_match(self) -> Outcome:
        def with_game(name: str) -> Outcome:
            game, setup = GAMES[name], self.match.setup
            start = setup if game is setup.game else Setup(game, setup.players, house_for(game))
            return _pick(
                say("menu-players"), game.seat_counts, partial(self._with_players, start), len(setup.players)
            )

        return _pick(
            say("menu-game"), GAMES, with_game, self.match.game.name, lambda name: say("game-name", game=name)
        )

    def _with_players(self, setup: Setup, count: int) -> Outcome:
        taken = set(map(folded, setup.players))
        spare = (
            name
            for n in range(len(taken) + count)
            if folded(name := self.words("player-number", number=n + 1 + len(taken))) not in taken
        )
        setup = replace(setup, players=(*setup.players, *spare)[:count], leader=None)
        houses = {**setup.game.presets}
        now = next((name for name, house in houses.items() if house == setup.house), "own")
        houses[now] = setup.house
        return _pick(
            say("menu-preset"),
            houses,
            lambda name: self._with_house(replace(setup, house=houses[name])),
            now,
            lambda name: say("preset-name", preset=name),
        )

    def _with_house(self, setup: Setup) -> Outcome:
        kit = self.match.kit if setup.game is self.match.setup.game else Kit.usual(setup.game)
        if len(setup.game.kinds) > 1:
            return _pick(
                say("menu-dice-kind"),
                FACES,
                lambda kind: events.NewMatch(setup, kit._replace(dice=kind)),
                kit.dice,
                lambda kind: say("dice-kind", kind=kind),
            )
        return _pick(
            say("menu-sets"),
            get_args(Sets),
            lambda sets: events.NewMatch(setup, kit._replace(sets=sets)),
            kit.sets,
            lambda sets: say("sets-name", sets=f"n{sets}"),
        )
