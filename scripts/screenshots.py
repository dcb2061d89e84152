"""Photographs every screen in a real browser, and remakes the README's picture.

Run it as `python -m scripts.screenshots [dark|light] [SIZE...] [SCREEN...]`.
A size is one of SIZES. A screen is `class`, for a whole lesson, or one of the names in PATHS.
"""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from scripts.staging import CLASSMATES, GAMES, classmates, stage
from support.driving import CHROMEBOOK, PHONE, PROJECTOR, Tab, launch_chromium
from support.running import RunningApp
from woodshed.classroom.registry import activity_kinds
from woodshed.games import register_games
from woodshed.lessons.theory_work import ANALYSE, CADENCE
from woodshed.practice.questions import CHANGES
from woodshed.practice.registry import DRILLS

register_games()

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "screenshots"
SIZES = {"phone": PHONE, "chromebook": CHROMEBOOK, "projector": PROJECTOR}
SIZES |= {"tablet": (1024, 768), "laptop": (1280, 800)}
GO_TO = "(to) => { history.pushState(null, '', to); dispatchEvent(new PopStateEvent('popstate')); }"

PATHS = {
    **{name: f"/game/{number}" for number, name in enumerate(GAMES, 1)},
    **{"squeeze-review": "/review/4", "take-review": "/review/7", "home": "/"},
    **{name: f"/{name}" for name in ("new", "chords", "history", "settings", "rules", "tutorial")},
    **{"lessons": "/lessons", "lesson": "/lessons/blues", "editor": "/lessons/blues/edit"},
    **{name: f"/{name}" for name in ("today", "practice", "progress", "profiles", "classes")},
    **{name: f"/{name}" for name in ("homework", "more", "path", "challenges")},
    **{"path-lesson": "/path/minor-triads", "steps": "/path/white-key-triads/learn"},
    **{"tunes": "/tunes", "tune": "/tunes/rhythm-changes"},
    **{"round": "/path/major-triads/helped", "make-a-path": "/lessons/paths"},
    **{f"drill-{name}": f"/practice/{name}" for name in (*DRILLS, CHANGES)},
    "start-a-class": "/class",
    **{"theory-lesson": "/lessons/figured-triads", "theory-steps": "/lessons/cadences/steps"},
    "theory-editor": "/lessons/major-progressions/edit?tab=key",
    "theory-homework": "/classes/1/homework/new",
    # These are seen by someone who has chosen a guitar.
    **{"guitar-play": "/practice/play", "guitar-chords": "/chords", "guitar-game": "/game/1"},
}


def tapping(*labels: str) -> Callable[[Tab], None]:
    def tap(tab: Tab) -> None:
        for label in labels:
            tab.tap(re.compile(label))

    return tap


def miss_a_choice(tab: Tab) -> None:
    """The questions come by chance, so it gives the first answer until that is wrong."""
    while True:
        tab.press("1")
        tab.button("Next").wait_for()
        if tab.button("Try again").count():
            return
        tab.tap("Next")
        tab.button("Show me").wait_for()


def choose_a_theory_lesson(tab: Tab) -> None:
    tab.tap(re.compile("^Lesson:"))
    lesson = tab.page.get_by_role("menuitem", name="Figures for triads")
    lesson.dispatch_event("click")  # it is far down the menu


# What leads to one more thing to see.
TAPS: dict[str, Callable[[Tab], None]] = {
    "squeeze-27-cards": tapping("^Play . sharp"),
    "take-long-names": tapping("^Play .*(win|ahead|loses)"),
    "take": tapping("^Hint"),
    "new": tapping("^Take the A"),
    "editor": tapping("^Settings$"),
    "round": tapping("^Show me"),
    "tune": tapping("^Play$"),
    "take-review": tapping("^Last turn"),
    f"drill-{ANALYSE}": tapping("^Show me", "^Hint"),
    f"drill-{CADENCE}": miss_a_choice,
    "theory-steps": tapping("^(Next|Skip)"),
    "theory-homework": choose_a_theory_lesson,
    "guitar-play": tapping("^Show me"),
    "guitar-chords": lambda tab: tab.type_into("A symbol", "F#m7b5"),
}
AFTER_CLASS = {
    "list": "/classes/1",
    "setting": "/classes/1/homework/new",
    "report": "/classes/1/report",
    "stars": "/classes/1/stars",
}


class Camera:
    """Takes a screen at each of its sizes, by resizing the tab."""

    def __init__(self, browser: Browser, theme: str, sizes: list[str]) -> None:
        self._browser, self._theme, self._sizes = browser, theme, sizes

    @contextmanager
    def app(self, *arguments: str, fretboard: str = "none") -> Iterator[RunningApp]:
        with tempfile.TemporaryDirectory() as folder:
            stage(Path(folder), self._theme, fretboard, with_a_class="class" not in arguments)
            app = RunningApp(folder, *arguments)
            try:
                yield app
            finally:
                for context in self._browser.contexts:
                    context.close()
                print(app.stop()[1], end="", file=sys.stderr)

    def tab(self, app: RunningApp, path: str = "/") -> Tab:
        scale = 2 if self._sizes == ["phone"] else 1
        return Tab(self._browser, app.port, SIZES[self._sizes[0]], path, device_scale_factor=scale)

    def snap(self, tab: Tab, name: str, path: str | None = None) -> None:
        if path:
            tab.page.evaluate(GO_TO, path)
        tab.page.mouse.move(0, 0)
        # The size that the tab has already goes first, which saves one resizing.
        now = tuple(tab.page.viewport_size.values())
        for size in sorted(self._sizes, key=lambda size: SIZES[size] != now):
            width, height = SIZES[size]
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.wait_for_timeout(1500)
            tab.page.screenshot(path=FOLDER / f"{self._theme}-{size}-{name}.png")


def photograph_screens(camera: Camera, names: list[str], fretboard: str) -> None:
    with camera.app(fretboard=fretboard) as app:
        tab = camera.tab(app)
        for name in names:
            camera.snap(tab, name, PATHS[name])
            if name in TAPS:
                TAPS[name](tab)
                camera.snap(tab, f"{name}-tapped")


def photograph_a_class(camera: Camera) -> None:
    with camera.app("class") as app, classmates(app):
        teacher, student = camera.tab(app, app.teacher_path), camera.tab(app, app.join_path)

        def snap_everyone(moment: str) -> None:
            camera.snap(student, f"class-{moment}-student")
            camera.snap(teacher, f"class-{moment}-projector", "/class/1/projector")
            camera.snap(teacher, f"class-{moment}-teacher", "/class/1")

        camera.snap(student, "class-joining")
        student.type_into("Your name", "Zoë")
        student.tap("Join")
        teacher.see(f"{len(CLASSMATES) + 1} students here")
        snap_everyone("waiting")
        for kind, title in {k.name: k.title for k in activity_kinds().values()}.items():
            teacher.tap(title)
            teacher.tap(f"Start {title}")
            snap_everyone(kind)
            teacher.tap("End the activity")
            teacher.see(re.compile("^Yes, end|^What next"))
            if teacher.button("Yes, end the activity").count():
                teacher.tap("Yes, end the activity")
        teacher.tap("End class")
        teacher.tap(re.compile("^End it"))
        teacher.button("Delete this report").wait_for()
        for name, path in AFTER_CLASS.items():
            camera.snap(teacher, f"class-{name}", path)


def photograph(camera: Camera, screens: list[str]) -> None:
    on_guitar = [name for name in screens if name.startswith("guitar-")]
    others = [name for name in screens if name in PATHS and name not in on_guitar]
    for fretboard, names in (("guitar", on_guitar), ("none", others)):
        if names:
            photograph_screens(camera, names, fretboard)
    if "class" in screens:
        photograph_a_class(camera)


def make_readme_picture() -> None:
    laptop = Image.open(FOLDER / "dark-chromebook-squeeze.png")
    phone = Image.open(FOLDER / "dark-phone-take.png").resize((432, 768), Image.Resampling.LANCZOS)
    picture = Image.new("RGBA", (laptop.width + 16 + phone.width, laptop.height))
    picture.paste(laptop)
    picture.paste(phone, (laptop.width + 16, 0))
    picture.save(ROOT / "docs" / "screenshot.png", optimize=True)


def main(arguments: list[str]) -> None:
    screens = [*PATHS, "class"]
    if unknown := set(arguments) - {"dark", "light", *SIZES, *screens}:
        sys.exit(f"There is no screen {min(unknown)}. Choose from: {' '.join(screens)}")
    theme = "light" if "light" in arguments else "dark"
    sizes = [name for name in SIZES if name in arguments] or list(SIZES)
    screens = [name for name in screens if name in arguments] or screens
    # A phone has finer pixels, so it needs a tab of its own.
    phone, wide = ["phone"] * ("phone" in sizes), [size for size in sizes if size != "phone"]
    FOLDER.mkdir(exist_ok=True)
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
        for group in filter(None, (phone, wide)):
            photograph(Camera(browser, theme, group), screens)
    if {"dark", "phone", "chromebook", "squeeze", "take"} <= {theme, *sizes, *screens}:
        make_readme_picture()


if __name__ == "__main__":
    main(sys.argv[1:])
