"""A person is an id. His label is his name and any nickname, and no two people have one label at once."""

import hashlib
import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count

from device.journal import facts
from device.text import Words
from rules.names import name_key
from rules.rulings import Refused

_NUMBERED = re.compile(r"(?:Player|Jugador) ([1-9][0-9]?)")


@lru_cache(maxsize=1024)
def identity(name: str) -> str:
    """The same key for all spellings of a name. "Player 2" is one name in every language."""
    return re.sub(r"^jugador (?=[0-9]+$)", "player ", name_key(name))


def is_numbered(name: str) -> bool:
    """Whether this is a name such as "Player 2", which a seat has until someone names it."""
    return bool(_NUMBERED.fullmatch(name))


def shown(name: str, words: Words) -> str:
    numbered = _NUMBERED.fullmatch(name)
    return words("player-number", number=int(numbered[1])) if numbered else name


def label_of(name: str, nickname: str) -> str:
    return f"{name} ({nickname})" if nickname else name


def new_id(name: str, taken: Container[str]) -> str:
    """The id is made from the name, so a player whose facts were damaged gets the same id at each reading."""
    ids = (f"id:{hashlib.sha256(f'{n} {identity(name)}'.encode()).hexdigest()[:12]}" for n in count())
    return next(id_ for id_ in ids if id_ not in taken)


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    nickname: str = ""
    members: tuple[str, ...] = ()  # the two ids, if this is a pair that shares a seat
    into: str | None = None  # the id of the person that this one was merged into
    former: tuple[str, ...] = ()  # earlier labels


@dataclass(frozen=True)
class People:
    """Any id may be given: one that has been merged stands for the person that it was merged into."""

    by_id: Mapping[str, Person] = field(default_factory=dict)

    def plus(self, news: Iterable[facts.Fact]) -> "People":
        by_id = dict(self.by_id)
        for fact in news:
            match fact:
                case facts.Met(id_, name, nickname, members):
                    by_id.setdefault(id_, Person(name, nickname, members))
                case facts.Seated(_, seated):  # in case a person's `Met` fact was damaged
                    by_id |= {id_: Person(name) for name, id_ in seated.items() if id_ not in by_id}
                case facts.Called(id_, name, nickname) if old := by_id.get(id_):
                    former = (*old.former, label_of(old.name, old.nickname))
                    by_id[id_] = replace(old, name=name, nickname=nickname, former=former)
                case facts.Merged(id_, into) if id_ in by_id and into in (None, *by_id):
                    if into is None or People(by_id).real(into) != id_:
                        by_id[id_] = replace(by_id[id_], into=into)
        return self if by_id == self.by_id else People(by_id)

    def real(self, id_: str) -> str:
        """The id that stands for this one after any merges."""
        while id_ in self.by_id and (into := self.by_id[id_].into):
            id_ = into
        return id_

    def label(self, id_: str) -> str:
        person = self.by_id.get(self.real(id_), Person("?"))
        return " & ".join(map(self.label, person.members)) or label_of(person.name, person.nickname)

    def individuals(self, *ids: str) -> set[str]:
        """The ids of these people, with each pair replaced by its two members."""
        real = [self.real(id_) for id_ in ids if id_ in self.by_id]
        return {self.real(one) for id_ in real for one in self.by_id[id_].members or (id_,)}

    def merged_into(self, id_: str) -> list[str]:
        return [other for other, person in self.by_id.items() if person.into == id_]

    @cached_property
    def _by_label(self) -> dict[str, str]:
        return {identity(self.label(id_)): id_ for id_, person in self.by_id.items() if not person.into}

    def called(self, label: str) -> str | None:
        """The id of whoever has exactly this label now."""
        return self._by_label.get(identity(label))

    def meant(self, text: str) -> str | None:
        """Finds a person by his id, his label, his name without its nickname, or else a former label."""
        if text in self.by_id:
            return self.real(text)
        if (id_ := self.called(text)) or is_numbered(text):
            return id_
        key, people = identity(text), self.by_id.items()
        namesakes = [id_ for id_, one in people if not one.into and identity(one.name) == key]
        if namesakes[1:]:
            raise Refused("which-person", name=text, valid=", ".join(map(self.label, namesakes)))
        once = (
            id_
            for id_, one in people
            if key in map(identity, (*one.former, label_of(one.name, one.nickname)))
        )
        return next(map(self.real, [*namesakes, *reversed([*once])]), None)
