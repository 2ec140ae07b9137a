"""Says which of the camera's pictures are saved, and when the referee's evidence is."""

from collections.abc import Iterable

from device.journal.photos import PhotoStore
from device.match import events
from device.match.scorer import Scorer
from device.match.snapshot import version_of
from device.match.transcript import photo_name

_KEEP_EVIDENCE_S = 10.0  # evidence is saved this often, and at each move


class PhotoKeeper:
    def __init__(self, photos: PhotoStore) -> None:
        self._photos = photos
        self._cited: list[str] = []  # the photographs of the moves that this event has brought
        self._evidence_kept: object = None  # the version and time at which evidence was last saved

    def cite(self, names: Iterable[str]) -> None:
        self._cited += names

    def after(self, event: events.Event, scorer: Scorer) -> None:
        """Holds the event's picture, and saves those that were cited while it was handled."""
        if isinstance(event, events.Seen) and event.image is not None:
            name = photo_name(scorer.photo_prefix, event.table.time)
            self._photos.hold(name, event.image, event.table, event.clip)
        self._photos.keep(self._cited)
        self._cited.clear()
        state = version_of(scorer.match), scorer.time // _KEEP_EVIDENCE_S
        if state != self._evidence_kept:
            self._evidence_kept = state
            self._photos.keep_evidence()
