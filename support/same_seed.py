"""Writes down all that a seed decides, so that two computers can be compared.

It imports only Woodshed and the standard library, so a site's Python can run its text.
After a change that is meant to alter them: python -m support.same_seed > support/same_seed.json
"""

import hashlib
import json
from dataclasses import astuple, fields
from random import Random

from woodshed.games import register_games
from woodshed.games.squeeze.rules import SqueezeOptions
from woodshed.games.take_the_a_chord.game import SetAside
from woodshed.games.take_the_a_chord.hint import hint
from woodshed.games.take_the_a_chord.options import TakeOptions
from woodshed.games.take_the_a_chord.search import forecasts
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.lessons.library import Library
from woodshed.music.grooves import Feel, grooves
from woodshed.play.game import BOT_LEVELS
from woodshed.play.game_music import music_of
from woodshed.play.game_set import game_phrase
from woodshed.play.registry import GAMES, replay
from woodshed.play.simulation import simulate
from woodshed.practice.changes import backing
from woodshed.practice.progressions import PROGRESSIONS, changes_in
from woodshed.practice.registry import DRILLS, questions_on
from woodshed.practice.schedule import DAY
from woodshed.practice.today import plan_today
from woodshed.store.answers import Answer, add_answer
from woodshed.store.database import Database
from woodshed.store.profiles import current_person
from woodshed.theory.symbols import parse_symbol

SQUEEZE, TAKE = "squeeze", "take-the-a-chord"
TRIADS = "C Db D Eb E F F# G Ab A Bb B"
MIXED = "Cmaj7 Dm7 G7 Em Bbmaj7 F#m7b5 Ab7 Ebm7 C#dim7 A7b9 F/A Bsus4 Db6 E+ Gm9"
THEORY = """
title = "Theory"
keys = ["Eb", "F#m"]
figures = ["V65", "viio7/V", "Ger65"]
progressions = ["I IV V I", "I IV V vi", "I ii6 V", "I V vi IV", "I Cad64 V7 I"]
inversions = true
staff = "grand"
"""


def lessons():
    triads, mixed = (Lesson("", tuple(map(parse_symbol, s.split()))) for s in (TRIADS, MIXED))
    varied = mixed.with_options(SqueezeOptions(first_card="any", naming=True))
    return [triads, mixed, varied.with_options(TakeOptions(harmony="diatonic"))]


def deals(game, seed):
    for lesson in lessons():
        for seats in GAMES[game].seats:
            yield GAMES[game].deal(lesson, tuple("ABCDE"[:seats]), Random(seed)).setup


def played(game, level, seed):
    """A game on each lesson, with two, three and four seats."""
    for others, lesson in enumerate(lessons(), 1):

        def deal(players, chance, lesson=lesson):
            return GAMES[game].deal(lesson, players, chance)

        yield next(simulate(deal, [level, *["easy"] * others], 1, seed)).record


def hints(seed):
    """With the odds behind them, which show a difference long before it changes a card."""
    for record in played(TAKE, "easy", seed):
        game = GAMES[TAKE].start(record)
        for number, move in enumerate(record.moves):
            if number % 13 == 0:
                view = game.view(game.to_play)
                yield hint(view, Random(number)).reason
                yield [astuple(forecast) for forecast in forecasts(view, Random(number))]
            game.play(move)


def solos(seed):
    for record in (*played(TAKE, "easy", seed), *played(TAKE, "medium", seed)):
        view, music = replay(record).view(None), music_of(record)
        starts = [index for index, event in enumerate(view.events) if isinstance(event, SetAside)]
        for index in starts[:3]:
            for groove in grooves():
                solo = music.solo(view, index, Feel(groove))
                yield [[str(note.pitches[0].note) for note in bar.notes] for bar in solo.bars]
                yield tones(solo.phrase)


def changes(seed):
    for progression in PROGRESSIONS:
        run = changes_in(progression, 4, Lesson("", lessons()[1].chords * 3), Random(seed))
        yield [change.chord.symbol for change in run]
        yield tones(backing(run, Feel()))


def days(seed):
    """A week of Today on the course's first lesson, with some answers wrong."""
    database, chance = Database(), Random(seed)
    person = current_person(database)
    for day in range(20_000, 20_007):
        noon = (day + 0.5) * DAY
        for question in plan_today(database, Library(), person, chance, noon).questions:
            yield asked(question)
            about = (question.skill, (question.chord.symbol,), "", chance.random() < 0.8)
            add_answer(database, Answer(person, None, None, *about, True, "test", 1))
        database.write("UPDATE answers SET answered_at = min(answered_at, ?)", noon)
    database.close()


def asked(question):
    return [type(question).__name__, *(repr(getattr(question, f.name)) for f in fields(question))]


def tones(phrase):
    return [astuple(tone) for tone in phrase.tones]


def transcript(seed):
    """Lines of JSON, by subject. A float is written with all of its digits."""
    register_games()
    found = {}
    for game in (SQUEEZE, TAKE):
        found[f"{game} deals"] = deals(game, seed)
        for level in BOT_LEVELS:
            found[f"{game} {level}"] = [record.moves for record in played(game, level, seed)]
        found[f"{game} music"] = [tones(game_phrase(next(played(game, "easy", seed)), Feel()))]
    for skill in DRILLS:
        offering = [
            lesson for lesson in (*lessons(), parse_lesson(THEORY)) if DRILLS[skill].items(lesson)
        ][:3]
        questions = (questions_on(lesson, skill, 20, Random(seed)) for lesson in offering)
        found[f"{skill} questions"] = [asked(one) for each in questions for one in each]
    found |= {"changes": changes(seed), "today": days(seed)}
    found |= {"hints": hints(seed), "solos": solos(seed)}
    return {subject: [json.dumps(line) for line in lines] for subject, lines in found.items()}


def digests():
    found = {
        subject: hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
        for subject, lines in transcript(seed=1).items()
    }
    return json.dumps(found, indent=2)


if __name__ == "__main__":
    print(digests())
