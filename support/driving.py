"""Drives the app's page as a person with a screen reader would: by its labels."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from support import ear
from support.running import HOST

PHONE, CHROMEBOOK, PROJECTOR = (360, 640), (1366, 768), (1920, 1080)
TALL = (1366, 2800)  # all of Settings, so that no tap has to wait for a scroll
# Flutter then picks the JavaScript build, which is what Safari and Firefox get.
AS_SAFARI = 'Object.defineProperty(navigator, "vendor", {value: "Apple Computer, Inc."})'

# Flutter listens to a field only some time after it takes the focus. This shows when.
_MARK_LIVE_FIELDS = """for (const [name, live] of [["add", true], ["remove", false]]) {
  const plain = EventTarget.prototype[`${name}EventListener`];
  for (const kind of [HTMLInputElement, HTMLTextAreaElement])
    kind.prototype[`${name}EventListener`] = function (type, ...more) {
      if (type === "input") this.toggleAttribute("data-live", live);
      return plain.call(this, type, ...more);
    };
}"""
_PATIENCE, _BETWEEN_LOOKS = 45_000, 50  # milliseconds


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


def launch_chromium(playwright, profile=None, flags=(), **options):
    """With the folder of a `profile`, which outlasts it, it is a single context."""
    names = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options |= {"executable_path": chromium_path()}
    options |= {"args": [f"--host-resolver-rules={names}", "--disable-quic", *flags]}
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)


class Tab:
    """With `listening` it has an `ear`. At 127.0.0.1 it is a secure context, and else not.

    `context` is that of another tab, to share its storage.
    """

    def __init__(
        self,
        browser,
        port,
        size=CHROMEBOOK,
        path="/",
        scripts=(),
        listening=False,
        host=HOST,
        context=None,
        **options,
    ):
        viewport = {"width": size[0], "height": size[1]}
        self.context = context or browser.new_context(viewport=viewport, **options)
        self.page = self.context.new_page()
        for script in [_MARK_LIVE_FIELDS, *([ear.SCRIPT] if listening else []), *scripts]:
            self.page.add_init_script(script)
        self.ear = ear.Ear(self.page) if listening else None
        self.page.set_default_timeout(_PATIENCE)
        self.origin = f"http://{host}:{port}"
        self.answered, self.framed_by = [], []  # the second has any origin that frames the app
        self.page.on("response", lambda response: self.answered.append(response))
        self._go_first(path)

    def open(self, path):
        self.page.goto(self.origin + path)
        self._wait_for_screen()

    @property
    def path(self):
        """The address of the screen."""
        return self.page.url.removeprefix(self.origin)

    @property
    def frame(self):
        """Where the app is."""
        return self.page

    def reload(self):
        self.page.reload()
        self._wait_for_screen()

    @contextmanager
    def coming_back(self):
        """For starting the app again. The page reloads itself, which `reload` would race."""
        with self.page.expect_event("load"):
            yield
        self._wait_for_screen()

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name):
        self.button(name).first.click()

    def tap_in_more(self, place):
        """From the first screen."""
        self.tap("More")
        self.tap(re.compile(f"^Open {place}:"))

    def download(self, name):
        """The name and the bytes of the file that this button gives."""
        with self.page.expect_download() as download:
            self.tap(name)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def upload(self, name, **files):
        """Gives these files, by name, to the chooser that this button opens."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(name)
        kind = "application/octet-stream"
        chooser.value.set_files(
            [{"name": name, "mimeType": kind, "buffer": data} for name, data in files.items()]
        )

    def press(self, key):
        self.page.keyboard.press(key)

    def until(self, condition):
        """Waits for it to be true, and returns it. The page's events are handled meanwhile."""
        for _ in range(_PATIENCE // _BETWEEN_LOOKS):
            if found := condition():
                return found
            self.page.wait_for_timeout(_BETWEEN_LOOKS)
        raise AssertionError(f"still showing {self.labels()}")

    def let_time_pass(self, seconds):
        """For a time that is part of what a person does, such as how long a key is held."""
        self.page.wait_for_timeout(1000 * seconds)

    def wait_for_focused_field(self):
        self.frame.locator("[data-live]:focus").wait_for(state="attached")

    def labelled(self, words):
        """Flutter puts a label in an element's text or in its aria-label, as it sees fit."""
        pattern = words if isinstance(words, re.Pattern) else re.compile(re.escape(words))
        host = self.frame.locator("flt-semantics-host")
        return host.get_by_text(pattern).or_(host.get_by_label(pattern)).first

    def labels(self):
        """All that a screen reader would find, as one text."""
        return self.frame.locator("flt-semantics-host").aria_snapshot()

    def see(self, words):
        self.labelled(words).wait_for(state="attached")

    def type_into(self, label, words):
        field = self.frame.get_by_role("textbox", name=re.compile(re.escape(label)))
        field.click()
        field.and_(self.frame.locator("[data-live]:focus")).wait_for(state="attached")
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(words, delay=25)

    def _go_first(self, path):
        self.page.goto(self.origin + path)
        self._wake()
        self._wait_for_screen()

    def _wake(self):
        """Switches Flutter's screen-reader mode on, which then lasts as long as the tab."""
        placeholder = self.frame.locator("flt-semantics-placeholder")
        placeholder.wait_for(state="attached")
        placeholder.evaluate("(element) => element.click()")

    def _wait_for_screen(self):
        self.button("Hear it again").wait_for()
        if self.ear:
            self.ear.wait_for_instruments()
