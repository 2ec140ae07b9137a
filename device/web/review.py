"""The play by play, and the evidence behind it, as the JSON that the page draws."""

from itertools import islice
from typing import Any

from device.journal.match import Match
from device.journal.photos import PhotoStore
from device.match import review
from device.match.review import Reviewed
from device.match.snapshot import version_of
from device.text import Words, clock
from rules.moves import Decide, Foul, is_a_guess
from rules.rulings import Refused

Json = dict[str, Any]
USUAL_ROWS = 200


def timeline(match: Match, words: Words, most: int = USUAL_ROWS) -> Json:
    """The latest `most` rulings and corrections, oldest first."""
    rows = list(islice(review.newest_first(match), most + 1))
    notes = list(islice((entry for entry in reversed(match.log.entries) if entry.note), most + 1))
    return {
        "version": version_of(match),
        "game": match.setup.game.name,
        "players": match.players,
        "score": match.game.score if match.fits_the_laws else [],
        "started": match.started,
        "items": [item(match, row, words) for row in reversed(rows[:most])],
        "notes": [
            {"clock": clock(entry.elapsed), "text": words(entry.note, match.players)}
            for entry in reversed(notes[:most])
            if entry.note
        ],
        "more": max(len(rows), len(notes)) > most and 2 * most,
        "unsure": match.fits_the_laws and match.game.unsure,
        "may_undo": match.log.ends_in_a_correction,
    }


def item(match: Match, row: Reviewed, words: Words) -> Json:
    one, players = match.played[row.index], match.players
    hands = [
        {"seat": seat, "dice": dice, "index": index, "pictured": bool(match.played[index].photo)}
        for seat, dice in enumerate(review.dice_of(match, row))
        if dice and (index := review.source(match, row.shown, seat)) is not None
    ]
    # Whether the move needs its own photograph. One that only clears the table has nothing more to show.
    apart = not (
        row.closing or isinstance(one.move, Decide) or any(hand["index"] == row.index for hand in hands)
    )
    return {
        "index": row.index,
        "closing": row.closing,
        "clock": clock(one.elapsed),
        "seat": None if row.closing else getattr(one.move, "seat", None),
        "text": words(row.text, players),
        "law": row.main.law,
        "rulings": [{"law": ruling.law, "text": words(ruling.message, players)} for ruling in row.rulings],
        "kind": row.kind,
        "hands": hands,
        "pictured": apart and bool(one.photo),
        "corrected": one.corrected and not row.closing,
        "guessed": is_a_guess(one.move) and not row.closing,
    }


def picture(match: Match, index: int, photos: PhotoStore) -> Json:
    """A move's photograph, with its player's dice marked as they count now.

    Where a move does not record its dice (journals before version 4), every die is marked as it was read.
    """
    one = match.played[index] if index < len(match.played) else None
    table = photos.table(one.photo) if one and one.photo else None
    if one is None or table is None:
        raise Refused("no-photo")
    counted = dict(one.dice)
    dice = [
        {
            "id": die.id if counted else None,
            "face": counted.get(die.id, die.face),
            "x": die.x,
            "y": die.y,
            "size": die.size,
            "sure": die.sure or die.id in counted,
            "read": die.face,
        }
        for die in table.dice
        if die.id in counted or (not counted and isinstance(one.move, review.SHOWING_DICE | Foul))
    ]
    return {"name": one.photo, "width": table.width, "height": table.height, "dice": dice}
