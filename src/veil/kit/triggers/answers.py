"""A trigger that asks first (G3): its command, its moves and its prompt."""

from typing import Generic

from veil.core.offers import Option, Prompt
from veil.core.play import Command, Play
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, find, spelling_of
from veil.kit.model import L, S
from veil.kit.triggers.dialect import BorneTrigger, Dialect, E
from veil.kit.triggers.firing import answer, on_offer
from veil.kit.triggers.ledger import OfferedTrigger, offered_to


class AnswerTrigger(Command[Play[S, L]], Generic[S, L, E], frozen=True):
    """Uses the trigger on offer, or lets it pass. Each game subclasses this under the same name."""

    character: Name
    use: bool = True
    target: Name | None = None
    question: int | None = None

    @classmethod
    def dialect(cls, play: Play[S, L]) -> Dialect[S, L, E]:
        raise NotImplementedError

    @classmethod
    def answers(cls, play: Play[S, L], name: str) -> "list[AnswerTrigger[S, L, E]]":
        """To the first trigger on offer to a character: one for each target, then declining."""
        if (offer := offered_to(play.state, name)) is None:
            return []
        uses = [cls(name, True, each or None, offer.question) for each in cls._targets(play, offer)]
        return [*uses, cls(name, False, None, offer.question)]

    @classmethod
    def asked(cls, play: Play[S, L], name: str) -> BorneTrigger[E] | None:
        offer = offered_to(play.state, name)
        return on_offer(cls.dialect(play), play.state, offer) if offer else None

    @classmethod
    def prompt(cls, play: Play[S, L], name: str, words: str) -> Prompt:
        """`words` are those of the trigger that is `asked`."""
        each, moves = cls.asked(play, name), cls.answers(play, name)
        title, options = each.name if each else "A rule", list[Option]()
        for move in moves[:-1]:
            label = f"Use {title} on {move.target}" if move.target else f"Use {title}"
            subject = Subject(name, move.target or "", title)
            options.append(
                Option(label, move, weight="plain" if options else "main", subject=subject)
            )
        options.append(Option(f"Do not use {title}", moves[-1]))
        return Prompt(words, tuple(options), title=f"{name}: {title}", rules=("G3",))

    @classmethod
    def _targets(cls, play: Play[S, L], offer: OfferedTrigger) -> list[str]:
        dialect = cls.dialect(play)
        each = on_offer(dialect, play.state, offer)
        return list(dialect.targets(play.state, each, offer.occasion)) if each else []

    def subject(self) -> Subject:
        return Subject(self.character, self.target or "")

    def _offer(self, play: Play[S, L]) -> OfferedTrigger:
        character = find(play.state.characters, self.character, "character", "character")
        play.require_owner(character.name, character.seat, or_gm=True)
        offer = offered_to(play.state, character.name)
        if offer is None or self.question not in (None, offer.question):
            raise Refusal(f"No such rule is waiting for {character.name}'s answer.")
        return offer

    def _target(self, play: Play[S, L], offer: OfferedTrigger) -> str:
        targets = self._targets(play, offer)
        if not targets:
            raise Refusal("There is nobody left to use it on.")
        if self.target is None or targets == [""]:
            return targets[0]
        return spelling_of(targets, self.target, "target", "target")

    def check(self, play: Play[S, L]) -> None:
        if play.seat.role == "watcher":
            raise Forbidden("A watcher cannot act for a character.")
        offer = self._offer(play)
        if self.use:
            self._target(play, offer)

    def perform(self, play: Play[S, L]) -> None:
        offer = self._offer(play)
        target = self._target(play, offer) if self.use else ""
        answer(play, self.dialect(play), offer, self.use, target)
