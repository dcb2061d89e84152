"""The right answer to any drill's question, worked out without its marking."""

from woodshed.games.squeeze.drill import WhichAreLeft, WhichCompletes, notes_of
from woodshed.practice.figure_questions import NameFigureQuestion, SpellFigureQuestion
from woodshed.practice.inversion_questions import WriteInversionQuestion
from woodshed.practice.questions import (
    ChoiceQuestion,
    HearQuestion,
    NameQuestion,
    PlayQuestion,
    SpellQuestion,
)
from woodshed.practice.signature_questions import GiveSignatureQuestion, NameKeyQuestion
from woodshed.theory.keys import signature_name
from woodshed.theory.voicing import voice

EVERY_DRILL = """
title = "Every drill"
types = ["major"]
key = "C major"
figures = ["I", "IV6", "V6"]
progressions = ["I IV V I", "I IV V"]
inversions = true
"""


def right_answer(question):
    chord = question.chord
    match question:
        case SpellQuestion():
            return " ".join(map(str, notes_of(chord)))
        case SpellFigureQuestion() | WriteInversionQuestion():
            return " ".join(map(str, chord.notes_from_bass))
        case NameQuestion():
            return question.symbol.symbol
        case NameFigureQuestion():
            return chord.figure
        case GiveSignatureQuestion():
            return signature_name(chord.key.signature)
        case NameKeyQuestion():
            return str(chord.key.tonic)
        case HearQuestion():
            return question.chord_for(chord.type).symbol
        case ChoiceQuestion():
            return chord.symbol
        case PlayQuestion():
            return " ".join(str(placed.midi) for placed in voice(chord))
        case WhichAreLeft():
            return ", ".join(each.symbol for each in question.left)
        case WhichCompletes():
            return " ".join(str(note) for note in notes_of(chord) if note not in question.given)
    raise AssertionError(f"Add the right answer to a {type(question).__name__} here")
