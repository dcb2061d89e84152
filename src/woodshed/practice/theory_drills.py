"""The drills for a theory class, which a lesson offers if it has keys, figures or inversions."""

from functools import partial
from operator import attrgetter

from woodshed.lessons.theory_work import ANALYSE, CADENCE, EAR, EYE, FIGURE, HAND, INVERT, SIGNATURE
from woodshed.practice.cadence_questions import ask_by_ear
from woodshed.practice.drill_kind import PLAYING_FORM, DrillKind
from woodshed.practice.figure_questions import ask_to_name, ask_to_spell
from woodshed.practice.inversion_questions import (
    HearInversionQuestion,
    PlayInversionQuestion,
    WriteInversionQuestion,
    ask_by_eye,
    inverted_in,
)
from woodshed.practice.signature_questions import ask_about_a_signature
from woodshed.theory.grading import ROOT_POSITION

_FORMS = "woodshed.ui.practice"
_drill = partial(DrillKind, is_for_theory=True)

THEORY_DRILLS = (
    _drill(
        FIGURE,
        "Spell a figure",
        "From a numeral to its notes",
        icon="FORMAT_LIST_NUMBERED",
        colour="red",
        ask=ask_to_spell,
        form=f"{_FORMS}.figure_forms:FigureSpellingForm",
        items=attrgetter("theory.figures"),
        item_name="figure",
    ),
    _drill(
        ANALYSE,
        "Name a figure",
        "From the staff to a numeral",
        icon="MANAGE_SEARCH",
        colour="yellow",
        ask=ask_to_name,
        form=f"{_FORMS}.figure_forms:FigureNamingForm",
        items=attrgetter("theory.figures"),
        item_name="figure",
        hides_the_symbol=True,
    ),
    _drill(
        SIGNATURE,
        "Signatures",
        "From a key to its signs, and back",
        icon="TAG",
        colour="purple",
        ask=ask_about_a_signature,
        form=f"{_FORMS}.signature_forms:form_for",
        items=attrgetter("theory.signatures"),
        item_name="key",
        is_about_a_chord=False,
    ),
    _drill(
        CADENCE,
        "Progressions",
        "From a few chords to their numerals",
        icon="HEARING",
        colour="green",
        ask=ask_by_ear,
        form=f"{_FORMS}.figure_forms:CadenceForm",
        items=attrgetter("theory.progressions"),
        item_name="progression",
        by_ear=True,
        hides_the_symbol=True,
        is_about_a_chord=False,
    ),
    _drill(
        INVERT,
        "Invert it",
        "Write a chord from its bass up",
        icon="SWAP_VERT",
        colour="red",
        ask=lambda chord, *_: WriteInversionQuestion(chord),
        form=f"{_FORMS}.inversion_forms:InversionSpellingForm",
        items=partial(inverted_in, INVERT),
        item_name="position",
    ),
    _drill(
        EYE,
        "See the bass",
        "From the staff to an inversion",
        icon="VISIBILITY",
        colour="yellow",
        ask=ask_by_eye,
        form=f"{_FORMS}.inversion_forms:InversionSeeingForm",
        items=partial(inverted_in, EYE),
        item_name="position",
        hides_the_symbol=True,
    ),
    _drill(
        EAR,
        "Hear the bass",
        "From a sound to an inversion",
        icon="HEADPHONES",
        colour="green",
        ask=lambda chord, *_: HearInversionQuestion(chord),
        form=f"{_FORMS}.inversion_forms:InversionHearingForm",
        items=partial(inverted_in, EAR),
        item_name="position",
        by_ear=True,
        hides_the_symbol=True,
    ),
    _drill(
        HAND,
        "Play inverted",
        "Play a chord in an inversion",
        icon="PIANO",
        colour="blue",
        ask=lambda chord, *_: PlayInversionQuestion(chord, ROOT_POSITION),
        form=PLAYING_FORM,
        items=partial(inverted_in, HAND),
        item_name="position",
    ),
)
