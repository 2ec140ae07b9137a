"""What people type as names: how they are compared, and which can sit at one table."""

import unicodedata
from collections.abc import Sequence

from rules.rulings import Refused

LONGEST_NAME = 40


def folded(text: str) -> str:
    """Without case, accents or stray spaces, for comparing what people type."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def tidy_names(names: Sequence[str]) -> tuple[str, ...]:
    tidy = tuple(" ".join(unicodedata.normalize("NFC", name).split()) for name in names)
    for name in tidy:
        unprintable = any(unicodedata.category(c) in ("Cc", "Cs") for c in name)
        if not folded(name) or len(name) > LONGEST_NAME or unprintable:
            raise Refused("bad-name", name=repr(name[: LONGEST_NAME + 1]), most=LONGEST_NAME)
        if sum(folded(other) == folded(name) for other in tidy) > 1:
            raise Refused("same-name", name=name)
    return tidy
