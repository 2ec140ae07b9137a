"""What people type as names: how they are compared, and which can sit at one table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from rules.rulings import Refused

LONGEST_NAME = 40
# Fillers and selectors, which Unicode does not class as formatting but which show nothing either.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_SHAPING = re.compile(
    "[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f]"
)  # emoji and joined scripts need these


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or bool(_BLANK.match(letter))


def _plain(text: str) -> str:
    """Without case or accents. The ñ stays, since in Spanish it is a letter of its own."""
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("n\u0303", "ñ")
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def folded(text: str) -> str:
    """A key for comparing words that people type, perhaps on a keyboard with no ñ."""
    return name_key(text).replace("ñ", "n")


def name_key(text: str) -> str:
    """Without case, accents, invisible marks or stray spaces. José is Jose, but Peña is not Pena."""
    if text.isascii():
        return " ".join(text.lower().split())
    return _plain("".join(c for c in text if not _is_invisible(c)))


def tidy_names(names: Sequence[str], beside: Sequence[str] = ()) -> tuple[str, ...]:
    """New names, less their invisible marks. Each must differ from the others and from those `beside`."""
    for name in names:
        if not folded(name):
            raise Refused("bad-name", name=ascii(name[: LONGEST_NAME + 1]), most=LONGEST_NAME)
    tidy = stored_names(
        ["".join(c for c in name if not _is_invisible(c) or _SHAPING.match(c)) for name in names]
    )
    for name in tidy:
        alike = [other for other in (*beside, *tidy) if name_key(other) == name_key(name)]
        if alike[1:]:
            raise Refused("same-name", name=alike[0])
    return tidy


def stored_names(names: Sequence[str]) -> tuple[str, ...]:
    """Names from a journal, a record or the settings. A stricter check here would lock old files out."""
    tidy = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in names)
    plain = Counter(map(_plain, tidy))
    for name in tidy:
        unprintable = any(unicodedata.category(c) in ("Cc", "Cs") for c in name)
        if not _plain(name) or len(name) > LONGEST_NAME or unprintable:
            raise Refused("bad-name", name=repr(name[: LONGEST_NAME + 1]), most=LONGEST_NAME)
        if plain[_plain(name)] > 1:
            raise Refused("same-name", name=name)
    return tidy
