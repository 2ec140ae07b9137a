"""Advice for the player whose choice it is, which never keeps a ruling waiting."""

import threading
from collections.abc import Callable
from functools import lru_cache

from rules.game import Game, Hint

_STATES_KEPT = 16  # the referee asks about each history that it keeps


def in_the_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, name="hints", daemon=True).start()


@lru_cache(maxsize=_STATES_KEPT)
def _advice(game: Game) -> Hint | None:
    return game.advice()


class Hints:
    """A game's groundwork is begun the first time that it is asked about. Until that is done, it has none."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._done: dict[object, threading.Event] = {}  # by house rules

    def of(self, game: Game) -> Hint | None:
        return _advice(game) if self._wanted and self._is_ready(game) else None

    def _is_ready(self, game: Game) -> bool:
        if (groundwork := game.groundwork) is None:
            return True
        if game.house not in self._done:
            done = self._done[game.house] = threading.Event()

            def work() -> None:
                groundwork()
                done.set()

            in_the_background(work)
        return self._done[game.house].is_set()
