"""The camera's side of the queue: frames go in, events come out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from device.match import events
from device.text import message_of
from rules.rulings import say
from vision import teach
from vision.errors import VisionError
from vision.inputs import Image
from vision.reader import Reader
from vision.sources import Frame, Framing
from vision.table import DiceKind, StillTable
from vision.watcher import Watcher

_TICK_S = 0.5
_LESSON_PATIENCE_S = 120.0


class CameraEvents:
    """Other threads may set `kind` and `teaching`, and read `latest`."""

    def __init__(self, kind: DiceKind, data: Path | None, framing: Framing) -> None:
        self.kind, self.teaching = kind, False
        self.latest: tuple[Image, StillTable | None] | None = None
        self._data, self._framing = data, framing
        self._watcher: Watcher | None = None
        self._lesson: teach.Lesson | None = None
        self._lesson_at = 0.0
        self._ticked_at: float | None = None

    def see(self, frame: Frame) -> Iterator[events.Event]:
        watcher = self._watcher = self._watcher or Watcher(Reader(self.kind))
        if self._ticked_at is None or watcher.reader.kind != self.kind:
            yield from self._change_dice(watcher)
        if self._ticked_at is None and frame.still:
            yield events.Seen(StillTable(frame.time, 1, 1))  # so the first photo's dice count as thrown
        image = self._framing.apply(frame.image)
        table = watcher.look(image, frame.time) if frame.still else watcher.watch(image, frame.time)
        self.latest = image, watcher.table
        if self.teaching:
            yield from self._teach(watcher, image, table, frame.time, frame.still)
        elif self._lesson:
            self._lesson = None
            yield events.Prompt(None)
        elif table:
            yield events.Seen(table, image)
        if self._ticked_at is None or frame.time - self._ticked_at >= _TICK_S:
            self._ticked_at = frame.time
            yield events.Tick(frame.time)

    def film(self, frames: Iterable[Frame]) -> Iterator[events.Event]:
        for frame in frames:
            yield from self.see(frame)
        yield events.FilmEnded()

    def _change_dice(self, watcher: Watcher) -> Iterator[events.Event]:
        """Taught dice that will not load are reported, and play goes on without them."""
        watcher.reader.kind, watcher.reader.own_dice = self.kind, None
        watcher.read_afresh()
        try:
            watcher.reader.own_dice = teach.load(self._data, self.kind) if self._data else None
        except VisionError as error:
            yield events.News(message_of(error))

    def _teach(
        self, watcher: Watcher, image: Image, table: StillTable | None, time: float, still: bool
    ) -> Iterator[events.Event]:
        lesson, news = self._lesson, None
        if lesson is None:
            # In a folder the first photo is the first face. At a table, the dice are as play left them.
            lesson = self._lesson = teach.Lesson(self.kind, None if still else watcher.table)
            if still and table:
                yield events.Prompt(say("teach-show", face=lesson.face or "", number=1))
                lesson.show(image, table)
        elif time - self._lesson_at > _LESSON_PATIENCE_S:
            news = say("teach-stopped")
        elif not (table and lesson.show(image, table)):
            return
        self._lesson_at = time
        if lesson.face is None and self._data:
            try:
                watcher.reader.own_dice = lesson.finish(self._data)
                watcher.read_afresh()
                news = say("teach-done")
            except VisionError as error:
                news = message_of(error)
        if news:
            self.teaching, self._lesson = False, None
            yield events.Prompt(None)
            yield events.News(news)
        else:
            yield events.Prompt(say("teach-show", face=lesson.face or "", number=lesson.number))
