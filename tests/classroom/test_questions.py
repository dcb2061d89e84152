import pytest

from tests.classroom.hour import Hour, on_the_loop
from woodshed.classroom.overview import overview_of
from woodshed.classroom.quiz import Phase
from woodshed.classroom.standings import standings_of
from woodshed.errors import WoodshedError
from woodshed.games.squeeze.coach import judge

NAMES = ("Ana", "Ben", "Cy")


def step(quiz):
    quiz.step(quiz.number, quiz.phase)


def lesson_of(hour, *chords):
    return hour.library.add(f'title = "Ours"\nchords = {list(chords)}').name


@on_the_loop
async def test_a_drill_takes_up_after_a_crash_where_it_left_off(tmp_path):
    hour = Hour(tmp_path, "Ana")
    hour.start("drill", lesson="minor-sevenths")
    drill = hour.desks["Ana"].drill()
    for right in (True, False, True):
        drill.answer(" ".join(map(str, drill.question.chord.notes)) if right else "C")
        drill.next()
    hour.crash()
    resumed = hour.come_back("Ana").drill()
    assert (resumed.number, resumed.right, resumed.question) == (4, 2, drill.question)


@on_the_loop
async def test_a_drill_takes_no_answer_while_paused_from_an_old_tab_or_after_the_bell(tmp_path):
    hour = Hour(tmp_path, "Ana")
    hour.start("drill")
    first_tab, second_tab = hour.desks["Ana"], hour.school.desk_of("Ana")
    old, new = first_tab.drill(), second_tab.drill()
    assert (first_tab.drill_is_elsewhere, second_tab.drill_is_elsewhere) == (True, False)
    with pytest.raises(WoodshedError, match="no longer"):
        old.answer("C")
    hour.room.pause(True)
    with pytest.raises(WoodshedError, match="paused"):
        new.answer("C")
    hour.room.end_activity()
    with pytest.raises(WoodshedError, match="ended"):
        new.answer("C")
    assert hour.answers("Ana") == []


@on_the_loop
async def test_the_dashboard_has_the_most_missed_chord_with_the_answers_given(tmp_path):
    hour = Hour(tmp_path, *NAMES, "Di")
    hour.start("drill", lesson=lesson_of(hour, "Db"))
    given = ("Db F G#", "Db F G#", "Db E Ab", "Db F Ab")
    for desk, response in zip(hour.desks.values(), given, strict=True):
        overview_of(hour.room)
        desk.drill().answer(response)
    (missed,) = overview_of(hour.room).missed
    assert (missed.chord, missed.misses, missed.tries) == ("Db", 3, 4)
    assert missed.responses == (("Db F G#", 2), ("Db E Ab", 1))


@on_the_loop
async def test_without_headphones_an_ear_drill_runs_from_the_projector(tmp_path):
    hour = Hour(tmp_path, "Ana")
    assert not hour.desks["Ana"].silenced
    hour.room.change(headphones=False)
    hour.start("drill", drill="hear")
    assert (hour.desks["Ana"].kind, hour.desks["Ana"].silenced) == ("listening", True)


@on_the_loop
async def test_everyone_answers_once_and_nobody_learns_the_answer_early(tmp_path):
    hour = Hour(tmp_path, *NAMES)
    hour.room.change(rankings=True)
    quiz = hour.start("listening", lesson=lesson_of(hour, "C", "Cm"), questions=2)
    right = quiz.question.chord.symbol
    wrong = ({"C", "Cm"} - {right}).pop()
    hour.desks["Ana"].answer(1, right)
    hour.desks["Ben"].answer(1, wrong)
    for name, number, response in (("Ben", 1, right), ("Cy", 2, right), ("Cy", 1, "D")):
        with pytest.raises(WoodshedError):
            hour.desks[name].answer(number, response)
    assert hour.database.read("SELECT DISTINCT help FROM answers") == [("test",)]
    hour.crash()
    ana, ben, cy = map(hour.come_back, NAMES)
    hour.wait(60)
    assert (ana.ballot().response, ana.ballot().verdict) == (right, None)
    assert standings_of(hour.room).leaders == ()
    cy.answer(1, wrong)
    hour.wait(1)
    assert [desk.ballot().verdict.correct for desk in (ana, ben, cy)] == [True, False, False]
    assert [(leader.name, leader.points) for leader in standings_of(hour.room).leaders] == [
        ("Ana", 1)
    ]
    quiz = hour.room.activity
    for _ in range(2):  # a double tap
        quiz.step(1, Phase.SHOWING)
    assert (ben.ballot().number, ben.ballot().phase, ben.ballot().response) == (2, "asking", None)


@on_the_loop
async def test_with_a_timer_the_questions_run_to_the_end_by_themselves(tmp_path):
    hour = Hour(tmp_path, "Ana")
    quiz, heard = hour.start("listening", timer=10, questions=20), set()
    hour.wait(4)
    hour.room.pause(True)
    hour.wait(100)
    hour.room.pause(False)
    assert hour.desks["Ana"].seconds_left == 6
    hour.room.pause(True)
    hour.wait(100)
    step(quiz)
    step(quiz)
    hour.wait(100)
    hour.room.pause(False)
    assert (quiz.number, hour.desks["Ana"].seconds_left) == (2, 10)
    for _ in range(41):
        heard.add(quiz.question.chord.type)
        hour.wait(10)
    assert hour.room.running is None
    assert len(heard) > 1, "a lesson of one type must not always have the same answer"


@pytest.mark.parametrize("options", ["", "naming = true", 'first_card = "any"\ndeal = "all"'])
@on_the_loop
async def test_the_class_plays_its_commonest_right_card_to_the_end_of_a_game(tmp_path, options):
    hour = Hour(tmp_path, *NAMES)
    lesson = hour.library.add(f'title = "Ours"\ntypes = ["major"]\n[squeeze]\n{options}')
    quiz, asked = hour.start("together", lesson=lesson.name), 0
    while hour.room.running:
        if quiz.phase != Phase.ASKING:
            step(quiz)
            hour.wait(0)
            continue
        view, asked = quiz.view, asked + 1
        moves = [move for move in view.legal if judge(view, move)]
        for name, move in zip(NAMES, (moves[0], moves[-1], moves[-1]), strict=True):
            hour.desks[name].answer(quiz.number, move)
        if asked == 3:
            hour.crash()
            quiz = hour.room.activity
            list(map(hour.come_back, NAMES))
        step(quiz)
        event = quiz.view.events[len(view.events)]
        assert str(getattr(event, "play", moves[-1])) == moves[-1]
    assert quiz.view.to_play is None
    assert [correct for _, correct in hour.answers("Ana")] == [1] * asked


@on_the_loop
async def test_if_the_whole_class_is_wrong_the_game_still_goes_on(tmp_path):
    hour = Hour(tmp_path, "Ana")
    quiz = hour.start("together")
    view = quiz.view
    hour.desks["Ana"].answer(1, "draw" if "draw" not in view.legal else view.hand[0])
    step(quiz)
    assert not hour.desks["Ana"].ballot().verdict.correct
    assert quiz.view.events


@on_the_loop
async def test_rankings_are_off_unless_asked_for_and_never_show_the_bottom_half(tmp_path):
    hour = Hour(tmp_path, *NAMES, "Di")
    hour.start("drill", lesson=lesson_of(hour, "C"))
    for points, desk in enumerate(hour.desks.values(), 1):
        for _ in range(points):
            desk.drill().answer("C E G")
            desk.drill().next()
    assert (standings_of(hour.room).leaders, hour.desks["Cy"].place()) == ((), None)
    hour.room.change(rankings=True)
    assert [leader.name for leader in standings_of(hour.room).leaders] == ["Di", "Cy"]
    assert hour.desks["Cy"].place() == 2
