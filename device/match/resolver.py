"""Finds the person that each name or id in one order means, and adds people who are new.

Its facts are recorded only if the order is accepted.
"""

from collections.abc import Sequence

from device.journal import facts
from device.night.people import People, identity, label_of, new_id
from rules.names import LONGEST_NAME, tidy_names
from rules.rulings import Message, Refused, say


class Resolver:
    def __init__(self, people: People, former_names: bool = True) -> None:
        self.people, self._former_names = people, former_names
        self.facts: list[facts.Fact] = []
        self.news: list[Message] = []

    def learn(self, fact: facts.Fact) -> None:
        self.facts.append(fact)
        self.people = self.people.plus([fact])

    def known(self, text: str) -> str:
        """The id of the person meant. Raises `Refused` if there is none."""
        if (person := self.people.meant(text)) is None:
            raise Refused("unknown-person", name=text)
        return person

    def distinct(self, texts: Sequence[str], beside: Sequence[str] = (), sure: bool = True) -> list[str]:
        """A different person for each text, none of whom is `beside`. An unknown name is a new person.

        A name that could mean several people is refused or, unless `sure`, is taken for a new person.
        """
        people = self.people
        plain = {text: people.real(text) if text in people.by_id else people.called(text) for text in texts}
        found, taken = list[str](), people.individuals(*beside, *filter(None, plain.values()))
        for text in texts:
            person = plain[text]
            if person is None and (once := self._once_called(text, sure)) and once not in taken:
                self.news.append(say("now-called", old=text, new=people.label(person := once)))
                taken.add(once)
            elif person is None:
                person = self.meet(text)
            elif sure and text not in people.by_id:
                self._respell(person, text)
            if sure and not self.people.individuals(person).isdisjoint(
                self.people.individuals(*beside, *found)
            ):
                raise Refused("same-name", name=self.people.label(person))
            found.append(person)
        return found

    def _once_called(self, text: str, sure: bool) -> str | None:
        try:
            return self.people.meant(text) if self._former_names else None
        except Refused:
            if sure:
                raise
            return None

    def _respell(self, person: str, text: str) -> None:
        """A person's name takes the spelling that was typed last."""
        one = self.people.by_id[person]
        if not (one.nickname or one.members) and one.name != text:
            self.learn(facts.Called(person, text))

    def meet(self, name: str, nickname: str = "") -> str:
        """The id of whoever has this name and nickname, who is added if he is new."""
        if person := self.people.called(label_of(name, nickname)):
            return person
        self.learn(facts.Met(person := new_id(label_of(name, nickname), self.people.by_id), name, nickname))
        return person

    def entrant(self, members: Sequence[str]) -> str:
        """The id of one person, or of the pair that these two make."""
        if not members[1:]:
            return members[0]
        pairs = (id_ for id_, one in self.people.by_id.items() if one.members)
        if pair := next((id_ for id_ in pairs if self.people.individuals(id_) == set(members)), None):
            return pair
        self.learn(
            facts.Met(pair := new_id(" ".join(members), self.people.by_id), "", members=tuple(members))
        )
        return pair


def tidy_label(name: str, nickname: str) -> tuple[str, str]:
    (name,), nickname = tidy_names([name]), tidy_names([nickname])[0] if identity(nickname) else ""
    if len(label := label_of(name, nickname)) > LONGEST_NAME:
        raise Refused("bad-name", name=repr(label), most=LONGEST_NAME)
    return name, nickname
