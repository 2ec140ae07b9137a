"""Advice for the player who has a choice to make. Slow work is done on other threads, so no ruling waits."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache
from typing import TypeVar

from rules.game import Game, Hint
from rules.rulings import Refused

T = TypeVar("T")
_logger = logging.getLogger(__name__)
_STATES_KEPT = 16  # the referee asks about each history that it keeps


def in_the_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, name="hints", daemon=True).start()


def as_a_future(work: Callable[[], T]) -> Future[T]:
    """Runs the work on a daemon thread. An executor's thread would delay exit until a long solve ended."""
    future = Future[T]()

    def run() -> None:
        try:
            future.set_result(work())
        except Refused as refusal:
            future.set_exception(refusal)
        except Exception as error:
            _logger.exception("advice or an account could not be worked out")
            future.set_exception(error)

    in_the_background(run)
    return future


@lru_cache(maxsize=_STATES_KEPT)
def _advice(game: Game) -> Hint | None:
    return game.advice()


class Hints:
    """A game's slow groundwork starts when a hint is first wanted. There are no hints until it is done."""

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
