"""The questions on key signatures: to give a key's, and to name the key that has one."""

import re
from dataclasses import dataclass
from random import Random

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.theory_work import SIGNATURE
from woodshed.practice.questions import AnswerError, Mark, Question, notes_given
from woodshed.theory.chord import Chord
from woodshed.theory.display import Display
from woodshed.theory.in_a_key import KeySignature
from woodshed.theory.keys import MOST_SIGNS, Key, signature_name, signature_notes
from woodshed.theory.notes import written


@dataclass(frozen=True)
class SignatureQuestion(Question):
    """What the two share."""

    skill = SIGNATURE
    chord: KeySignature

    @property
    def key(self) -> Key:
        return self.chord.key

    @property
    def solution(self) -> str:
        return _signature_of(self.key)

    @property
    def outline(self) -> str:
        return f"{super().outline} {isinstance(self, NameKeyQuestion)}"

    def display(self, chosen: Display) -> Display:
        """A signature is the same on every instrument's paper."""
        return chosen.at_concert_pitch

    @property
    def _rule(self) -> str:
        """How the signature and the key go together."""
        major = Key.with_signature(sharps := self.key.signature)
        signs, tonic = signature_notes(sharps), major.tonic.pretty
        if sharps > 0:
            rule = f"The last sharp, {signs[-1].pretty}, is a half step below {tonic}."
        elif sharps < -1:
            rule = f"The last flat but one, {tonic}, names the major key."
        else:
            rule = "No rule gives that one, so learn it by heart."
        relative = f"{self.key.pretty} shares the signature of {major.pretty}, a minor 3rd up. "
        return relative + rule if self.key.minor else rule


@dataclass(frozen=True)
class GiveSignatureQuestion(SignatureQuestion):
    """From a key to its signature. A response is like "3 flats"."""

    @property
    def prompt(self) -> str:
        return "Give its key signature"

    @property
    def hint(self) -> str:
        sharps = self.key.signature
        relative = f"It shares that of {Key.with_signature(sharps).pretty}. " * self.key.minor
        if sharps > 0:
            order = written(signature_notes(MOST_SIGNS))
            rule = f"Sharps come as {order}. Stop at the one just below the major key's note."
        elif sharps < -1:
            order = written(signature_notes(-MOST_SIGNS))
            rule = f"Flats come as {order}. Go one past the major key's note."
        else:
            rule = "The white keys make one major scale. A fifth lower, it needs one flat."
        return relative + rule

    def mark(self, response: str) -> Mark:
        counts = {signature_name(n): n for n in range(-MOST_SIGNS, MOST_SIGNS + 1)}
        if (sharps := counts.get(re.sub(r"\s+", " ", response.strip()))) is None:
            raise AnswerError("Give up to seven sharps or flats.")
        other = Key.with_signature(sharps, self.key.minor)
        fault = f"That is the signature of {other.pretty}. {self.solution} {self._rule}"
        return self._marked(None if other == self.key else fault, signature_name(sharps))


@dataclass(frozen=True)
class NameKeyQuestion(SignatureQuestion):
    """From a signature to its key. A response is the key's note."""

    @property
    def prompt(self) -> str:
        return f"Which {self.key.mode} key is this?"

    @property
    def hint(self) -> str:
        sharps = self.key.signature
        if sharps > 0:
            rule = "The major key is a half step above the last sharp."
        elif sharps < -1:
            rule = "The last flat but one names the major key."
        else:
            rule = "The white keys make one major scale. A fifth lower, it needs one flat."
        return rule + " Its minor is a minor 3rd lower." * self.key.minor

    def mark(self, response: str) -> Mark:
        tonic, *more = notes_given(response)
        if more:
            raise AnswerError("Give one note: the one that the key is named after.")
        named = Key(tonic, self.key.minor)
        if abs(named.signature) > MOST_SIGNS:
            said, saved = f"No signature is for {named.pretty}.", str(named)
        else:
            said = f"{named.pretty} has {signature_name(named.signature)}."
            saved = KeySignature.of(named).symbol
        fault = f"{said} {self.solution} {self._rule}"
        return self._marked(None if named == self.key else fault, saved)


def ask_about_a_signature(item: Chord, lesson: Lesson, chance: Random) -> Question:
    assert isinstance(item, KeySignature)
    return (GiveSignatureQuestion if chance.random() < 0.5 else NameKeyQuestion)(item)


def _signature_of(key: Key) -> str:
    signs = f": {written(signature_notes(key.signature))}" if key.signature else ""
    return f"{key.pretty} has {signature_name(key.signature)}{signs}."
