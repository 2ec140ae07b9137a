"""The readers that are too slow for a live camera, and the say that each has in a photo."""

from pathlib import Path

import numpy as np

from vision.image import Image
from vision.reading import inputs, nets
from vision.reading.inputs import Floats


def _say(is_die: float = 0, face: float = 0, unsettled: float = 0) -> Floats:
    """A share in each output. What is left over stays with the face reader, as places and angles do."""
    shares = np.zeros(inputs.FACE_OUTPUTS, np.float32)
    shares[inputs.IS_DIE], shares[inputs.UNSETTLED] = is_die, unsettled
    shares[inputs.PIPS] = shares[inputs.POKER] = face
    return shares


_SECOND_SAY = _say(is_die=0.25, face=0.2)
_THIRD_SAY = _say(is_die=0.45, face=0.4, unsettled=0.5)
_STACK_SAY = _say(unsettled=0.5)
_SECOND_VIEWS = 2  # more would gain nothing on renders


class FurtherReaders:
    def __init__(self, weights: Path) -> None:
        self._readers = (
            (nets.SecondReader(weights), _SECOND_SAY, slice(_SECOND_VIEWS)),
            (nets.ThirdReader(weights), _THIRD_SAY, slice(None)),
            (nets.StackReader(weights), _STACK_SAY, slice(None)),
        )

    def amend(self, first: Floats, crops: list[Image]) -> Floats:
        """The face reader's outputs for these views of one thing, once the others have had their say."""
        out = first.copy()
        for reader, say, views in self._readers:
            out += say * (reader.read(crops[views]).mean(0) - first)
        return out
