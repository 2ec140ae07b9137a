"""Turns the camera's frames into events for the session's queue."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from device.match import events
from device.match.snapshot import Snapshot
from device.service.blindness import Blindness
from device.text import message_of
from rules.rulings import say
from vision.errors import VisionError
from vision.image import Image
from vision.reading import teach
from vision.reading.reader import Reader
from vision.sources.recorded import Frame, Framing
from vision.table import DiceKind, StillTable
from vision.tracking.preview import Preview
from vision.tracking.reel import Reel
from vision.tracking.watcher import Watcher

_logger = logging.getLogger(__name__)
_TICK_S = 0.5
_LESSON_PATIENCE_S = 120.0


class CameraTask(NamedTuple):
    """What the session wants of the camera: which dice to read, and whether to teach them."""

    kind: DiceKind
    lesson: int | None = None  # numbered, so that a new lesson is told from the last

    @classmethod
    def by(cls, snapshot: Snapshot) -> "CameraTask":
        return cls(snapshot.match.equipment.dice, snapshot.lesson)


class CameraEvents:
    """One thread feeds in frames, and `wanted` is asked at each. Other threads may read `latest`."""

    def __init__(self, wanted: Callable[[], CameraTask], data: Path | None, framing: Framing) -> None:
        self.latest: Preview | None = None
        self._wanted, self._data, self._framing = wanted, data, framing
        self._watcher: Watcher | None = None
        self._reel = Reel()
        self._lesson_number: int | None = None  # of the last lesson asked for, even once it is over
        self._lesson: teach.Lesson | None = None
        self._prompted_at = 0.0
        self._ticked_at: float | None = None
        self._shape: tuple[int, ...] | None = None  # of the last frame that was read
        self._blindness = Blindness()

    def see(self, frame: Frame) -> Iterator[events.Event]:
        kind, lesson_number = self._wanted()
        image = self._framing.apply(frame.image)
        if not frame.still:
            yield from self._blindness.see(image, frame.time)
        if self._blindness.is_blank:  # a blank frame would spoil what the watcher knows of the table
            self.latest = Preview(image)
            yield from self._tick(frame)
            return
        watcher = self._watcher = self._watcher or Watcher(Reader(kind))
        if self._shape not in (None, image.shape) and not frame.still:
            watcher = self._watcher = Watcher(watcher.reader)
            self.latest, self._reel = None, Reel()
            yield events.NewView()
        if self._shape is None or watcher.reader.kind != kind:
            yield from self._change_dice(watcher, kind)
        if self._shape is None and frame.still:
            yield events.Seen(StillTable(frame.time, 1, 1))  # so the first photo's dice count as thrown
        table = watcher.look(image, frame.time) if frame.still else watcher.watch(image, frame.time)
        self._shape = image.shape
        self.latest = (self.latest or Preview(image)).next(image, watcher.table)
        if lesson_number is None:
            self._lesson = None
        elif lesson_number != self._lesson_number:
            self._lesson_number, self._prompted_at = lesson_number, frame.time
            # In a folder the first photo is the first face. At a table, the dice are as play left them.
            self._lesson = teach.Lesson(kind, None if frame.still else watcher.table)
            yield _prompt(lesson_number, self._lesson)
        if self._lesson and lesson_number is not None:
            yield from self._teach(watcher, self._lesson, lesson_number, image, table, frame.time)
        elif table:
            yield events.Seen(table, image, self._reel.clip(frame.time), frame.number)
        if not frame.still:
            self._reel.add(image, frame.time)  # last, so that it does not delay the table's event
        yield from self._tick(frame)

    def _tick(self, frame: Frame) -> Iterator[events.Event]:
        if self._ticked_at is None or frame.time - self._ticked_at >= _TICK_S:
            self._ticked_at = frame.time
            yield events.Tick(frame.time, frame.number)

    def film(self, frames: Iterable[Frame]) -> Iterator[events.Event]:
        for frame in frames:
            yield from self.see(frame)
        yield from self._blindness.end()
        yield events.FilmEnded()

    def _change_dice(self, watcher: Watcher, kind: DiceKind) -> Iterator[events.Event]:
        """Taught dice that will not load are reported, and play goes on without them."""
        watcher.reader.kind, watcher.reader.own_dice = kind, None
        watcher.read_afresh()
        try:
            watcher.reader.own_dice = teach.load(self._data, kind) if self._data else None
        except VisionError as error:
            _logger.warning("the taught dice cannot be loaded", exc_info=True)
            yield events.News(message_of(error))

    def _teach(
        self,
        watcher: Watcher,
        lesson: teach.Lesson,
        number: int,
        image: Image,
        table: StillTable | None,
        time: float,
    ) -> Iterator[events.Event]:
        news = None
        if time - self._prompted_at > _LESSON_PATIENCE_S:
            news = say("teach-stopped")
        elif not (table and lesson.show(image, table)):
            return
        elif lesson.face is None and self._data:
            try:
                watcher.reader.own_dice = lesson.finish(self._data)
                watcher.read_afresh()
                news = say("teach-done")
            except VisionError as error:
                _logger.warning("the lesson failed", exc_info=True)
                news = message_of(error)
        self._prompted_at = time
        if news:
            self._lesson = None
            yield events.Prompt(number, None)
            yield events.News(news)
        else:
            yield _prompt(number, lesson)


def _prompt(number: int, lesson: teach.Lesson) -> events.Prompt:
    return events.Prompt(number, say("teach-show", face=lesson.face or "", number=lesson.number))
