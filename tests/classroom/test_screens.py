"""The real screens, through the app's own socket."""

from support.class_pages import class_of
from support.hour import on_the_loop
from support.wire import Device
from woodshed.lessons.library import Library


@on_the_loop
async def test_a_teacher_looks_after_the_room(start_app):
    app = start_app("class")
    teacher, projector, [(_, ana), (_, ben)] = await class_of(app, "Ana", "Ben")
    await projector.see("2 players")
    await teacher.tap("^Start Squeeze tables")
    await teacher.tap("Put table 1 on the projector")
    await projector.see("Table 1: ")
    assert not projector.button("^Play ")
    await teacher.tap("^Pause all")
    await ana.see("^Paused")
    await teacher.tap("^Resume")
    await ana.see("^Table 1")
    await ben.see("^Table 1")
    first = ana if ana.shows("^Your turn") else ben
    await first.tap("^Play .*fits|^No card fits")
    await projector.see("(Ana|Ben) (led|drew)")

    await teacher.tap("^Ben, ")
    await teacher.type_into("Name", "Benji")
    await teacher.tap("^Rename")
    await ana.see("^Benji: ")

    tablet = await Device(app).open(app.join_path)
    await tablet.type_into("Your name", "ana")
    await tablet.tap("^Join$")
    await tablet.tap("^Yes: give me my seat back")
    await teacher.tap("^Give the seat")
    await ana.see("Your seat has moved")
    await tablet.see("^Table 1")

    await teacher.tap("^Benji, ")
    await teacher.tap("^Remove$")
    if first is ben:
        await teacher.tap("^Keep the marks")
    await ben.see("taken you out")
    await teacher.tap("^Set a time")
    await teacher.tap("^5 min")
    await projector.see(r"[45]:\d\d left")
    await teacher.tap("^End class")
    await teacher.tap("^End it")
    await teacher.see("^CSV")
    await projector.see("Thanks for playing")


@on_the_loop
async def test_each_activity_reaches_the_students_and_the_projector(start_app):
    app = start_app("class")
    teacher, projector, [(phone, ana)] = await class_of(app, "Ana")

    async def start(kind):
        await teacher.tap(f"^{kind}$")
        await teacher.tap(f"^Start {kind}")

    async def end():
        await teacher.tap("^End the activity")
        await teacher.tap("^Yes, end the activity")
        await ana.see("Your teacher will start")

    await start("Squeeze together")
    await ana.tap("^Play .*fits|^No card fits")
    await projector.see("1 chose ")
    await end()

    await start("Listen together")
    await ana.tap("^Minor$")
    await projector.see("1 chose Minor")
    await ana.see("It was ")
    assert not projector.shows("Ana")
    await end()

    await start("Drill")
    await ana.tap("^Show me")
    await teacher.see("1 of 1. Wrong: ")
    second_tab = await phone.open("/")
    await second_tab.see("^2 of 10")
    await ana.tap("^Carry on here")
    await second_tab.see("open in another tab")
    await end()
    await projector.see("Chords to take to the woodshed")
    assert not projector.shows("Ana")

    await start("Take the A Chord tables")
    await ana.see("^Table 1")
    await projector.see("^Table 1: Ana")


@on_the_loop
async def test_the_next_class_on_a_shared_laptop_and_a_lesson_made_meanwhile(start_app):
    app = start_app("class")
    teacher, other_tab, [(laptop, ana)] = await class_of(app, "Ana")
    await ana.tap("^Not Ana")
    await ana.tap("^I am Ana")
    await ana.see("You are in, Ana")

    await other_tab.go("/class")
    await other_tab.tap("^Start a class")
    await other_tab.see("^Choose an activity")
    await (await laptop.open("/")).see("^Join your class")

    Library(app.folder).add('title = "Our misses"\nchords = ["Db"]')
    await teacher.see("^Our misses")


@on_the_loop
async def test_marks_are_discarded_only_after_a_question(start_app):
    app = start_app("class")
    teacher, _, [_, (_, joker)] = await class_of(app, "Ana", "Mr Poo")
    await teacher.tap("^Drill$")
    await teacher.tap("^Start Drill")
    await joker.tap("^Show me")
    for answer in ("^Cancel", "^Discard the name"):
        await teacher.tap("^Mr Poo, .*0 of 1 right")
        await teacher.tap("^Remove$")
        await teacher.see("has 1 answer from today")
        await teacher.tap(answer)
        await teacher.until(lambda: not teacher.shows("from today"))
    await joker.see("taken you out")
    await teacher.go("/classes/1")
    await teacher.see("^1 student$")


@on_the_loop
async def test_a_student_who_becomes_another_in_a_drill_carries_on(start_app):
    app = start_app("class")
    teacher, _, [(_, ana), (_, ben)] = await class_of(app, "Ana", "Ben")
    await teacher.tap("^Drill$")
    await teacher.tap("^Start Drill")
    await ana.tap("^Show me")
    await ben.tap("^Show me")
    await teacher.tap("^Ben, ")
    await teacher.tap("^Free the name")
    await teacher.tap("^Keep the marks")
    await teacher.tap("^Ana, ")
    await teacher.type_into("Name", "Ben")
    await teacher.tap("^Rename")
    await teacher.see(r"^Ben, on \d of 10")
    await ana.tap("^Show me")
    await teacher.tap("^End the activity")
    await teacher.see("^Yes, end the activity")


@on_the_loop
async def test_a_theory_lesson_brings_its_own_drills_to_a_class(start_app):
    app = start_app("class")
    teacher, projector, [(_, ana)] = await class_of(app, "Ana")
    await teacher.tap("^Drill$")
    await teacher.see("^Name it")
    assert not teacher.shows("^Progressions$")
    await teacher.choose("The four cadences")
    await teacher.tap("^Only the projector")
    await teacher.see("it runs from the projector")
    await teacher.tap("^Start Drill")
    await ana.tap("^I–IV–V–vi, deceptive")
    await projector.see("1 chose I–IV–V–vi")
    await ana.see("It was I–.* cadence")
    await teacher.tap("^End the activity")
    await teacher.tap("^Yes, end the activity")

    await teacher.choose("Figures for sevenths")
    await teacher.tap("^Drill$")
    await teacher.tap("^Name a figure")
    await teacher.tap("^Start Drill")
    for key in ("^Minor 3", "^Figure 6 4", "^Check"):
        await ana.tap(key)
    await ana.see("^Not yet. iii 6 4 would be")
    await teacher.see("1 of 1. Wrong: iii 6 4 in")
