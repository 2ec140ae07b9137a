"""Finds what the networks get wrong, so that the face reader is shown more of it."""

from itertools import cycle

import numpy as np
import torch

from vision.reading import inputs, nets
from vision.studio.render.faces import Mark, Style
from vision.studio.render.paint import Pixels
from vision.studio.train import batches
from vision.studio.train.models import FaceReader
from vision.studio.train.shards import Scenes

# The finder sees each scene at the next of these scales. The large ones make pips and weave look like dice.
_SCALES = (0.33, 0.5, 0.5, 0.75, 1.0, 0.33, 0.5, 0.5, 0.75, 1.5)
_MINING_SCORE = 0.2
_EASY_WEIGHT, _HARD_WEIGHT = 0.02, 0.4
_BARELY_LEGIBLE, _ILLEGIBLE_WEIGHT = 0.3, 0.25
_OVERHEAD_SINE = 0.3
_BATCH = 128


def false_finds(scenes: Scenes, finder: nets.Finder) -> Pixels:
    """A row (scene, x, y, edge) for each thing that the finder wrongly takes for a die."""
    rows = []
    for number, scale in zip(range(len(scenes)), cycle(_SCALES)):
        for x, y, edge, _ in finder.find(scenes.picture(number), scale, _MINING_SCORE):
            if batches.clear_of_dice(scenes.labels[number], x, y, edge):
                rows.append((number, x, y, edge))
    return np.array(rows)


@torch.no_grad()
def _read(scenes: Scenes, finds: Pixels, reader: FaceReader) -> Pixels:
    reader.eval()
    outputs = []
    for lot in np.array_split(finds, len(finds) // _BATCH + 1):
        crops = [batches.wide_crop(scenes.picture(int(n)), x, y, e, inputs.view()) for n, x, y, e in lot]
        outputs.append(reader(torch.from_numpy(inputs.face_input(crops))).numpy())
    return np.concatenate(outputs).astype(float)


def _resampled(rows: Pixels, weights: Pixels) -> Pixels:
    return rows[np.random.default_rng(0).choice(len(rows), 4 * len(rows), p=weights / weights.sum())]


def hardest_finds(scenes: Scenes, finds: Pixels, reader: FaceReader) -> Pixels:
    """Draws the false finds again, favouring those that fool this face reader too."""
    if not len(finds):  # in a very short run, the finder proposes nothing yet
        return finds
    logits = _read(scenes, finds, reader)[:, inputs.IS_DIE]
    return _resampled(finds, np.clip(np.exp(np.minimum(logits, 0) / 2), _EASY_WEIGHT, _HARD_WEIGHT))


def hardest_dice(scenes: Scenes, reader: FaceReader) -> Pixels:
    """Draws rows (scene, label) of dice, favouring those that it refuses, misreads or takes for settled."""
    shown = batches.in_view(scenes.labels)
    rows, dice = np.argwhere(shown), scenes.labels[shown]
    out = _read(scenes, np.column_stack([rows[:, 0], dice["place"], dice["edge"]]), reader)
    as_pips, as_poker = (
        inputs.face_chances(out, kind)[np.arange(len(dice)), dice["face"]] for kind in ("pips", "poker")
    )
    legible = np.where(dice["style"] == Style.PIPS, as_pips, as_poker)
    legible[(dice["mark"] != Mark.PLAIN) | (dice["style"] == Style.ODD)] = 1  # no face is asked of these
    truth = np.array([batches.unsettled(die) for die in dice])
    misjudged = np.abs(inputs.sigmoid(out[:, inputs.UNSETTLED]) - truth) * (truth >= 0)
    right = inputs.sigmoid(out[:, inputs.IS_DIE]) * legible * (1 - misjudged)
    # A face that the reader gives almost no chance is mostly one that nobody could read.
    learnable = np.clip(legible / _BARELY_LEGIBLE, _ILLEGIBLE_WEIGHT, 1)
    return _resampled(rows, np.clip(1 - right, _EASY_WEIGHT, _HARD_WEIGHT) * learnable)


def rejected_dice(scenes: Scenes, reader: FaceReader) -> Pixels:
    """Draws rows (scene, label) of dice seen from above, favouring legible ones that it takes for no dice.

    With no side in view, a row of dice is very like a domino, and a round die like a cap.
    """
    labels = scenes.labels
    overhead = np.linalg.norm(labels["tilt"], axis=-1) < _OVERHEAD_SINE
    plain = (labels["style"] == Style.PIPS) & (labels["visible"] > 0.95) & ~labels["unsettled"]
    rows, dice = np.argwhere(overhead & plain), labels[overhead & plain]
    out = _read(scenes, np.column_stack([rows[:, 0], dice["place"], dice["edge"]]), reader)
    legible = inputs.face_chances(out, "pips")[np.arange(len(dice)), dice["face"]] > 0.95
    doubt = inputs.sigmoid(-out[:, inputs.IS_DIE]) * legible
    return _resampled(rows, np.clip(doubt, _EASY_WEIGHT / 4, _HARD_WEIGHT))
