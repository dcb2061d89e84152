"""Homework from the teacher's page to the workbook, and as a package in a learning system."""

import csv
import io
import json
import re
import zipfile
from contextlib import closing

from openpyxl import load_workbook

from support.driving import PHONE, Tab
from support.file_server import FileServer
from support.homework import LESSON, SPELLED, Teacher
from support.running import woodshed
from support.site import QUICK_TAPS, RunningSite
from support.sparing import FEW_FRAMES, NO_PIXELS, SMALL_AND_STILL
from support.wheel import ROOT
from woodshed.homework.found_codes import codes_in
from woodshed.store.database import FILE_NAME, Database

_SPOKEN = {symbol.replace("b", " flat "): notes for symbol, notes in SPELLED.items()}
_CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
_STORED = ROOT / "tests" / "homework" / "format_1.json"
_MARK_THE_STORED = """
import json
from woodshed.homework.assignment import read_link
from woodshed.homework.found_codes import codes_in
from woodshed.homework.marking import AttemptMarker

def mark(stored):
    attempt = codes_in(stored["code"])[0].attempt
    marked = AttemptMarker(read_link(stored["link"]), attempt.seed).mark(attempt)
    return [marked.mark, marked.finished]

json.dumps([mark(stored) for stored in json.loads(%r)])
"""
# scorm-again is the system. Only what it has committed reaches the next launch.
_SYSTEM = """<!DOCTYPE html><body style="margin: 0"><script src="scorm12.js"></script><script>
  window.complaints = [];
  window.launch = (cmi) => {
    document.querySelector("iframe")?.remove();
    window.API = new Scorm12API({logLevel: 5, autocommit: false});
    API.loadFromJSON(cmi);
    for (const call of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
      const api = API, plain = api[call].bind(api);
      api[call] = (...values) => {
        if (call === "LMSCommit" && window.isDown) return "false";
        const result = plain(...values);
        if (api.LMSGetLastError() !== "0") complaints.push([call, ...values]);
        if (call === "LMSCommit") window.committed = api.renderCMIToJSONObject().cmi;
        if (call === "LMSFinish") window.isFinished = true;
        return result;
      };
    }
    const frame = Object.assign(document.createElement("iframe"), {src: "package/index.html"});
    frame.style = "width: 100vw; height: 99vh; border: 0";
    document.body.append(frame);
  };
</script>"""
_NO_STORAGE = """if (window !== top)
  for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"])
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
"""


class FramedTab(Tab):
    """A learning system's page, with the app in its frame."""

    @property
    def frame(self):
        return self.page.frame_locator("iframe")

    def launch(self, cmi):
        self.page.evaluate("launch", cmi)
        self._wake()
        self._wait_for_screen()
        self.frame.locator("#loading").wait_for(state="detached")
        self.page.workers[-1].evaluate("(code) => python.runPython(code)", QUICK_TAPS)

    def _go_first(self, path):
        self.page.goto(self.origin + path)


def spell(tab, number, is_right=True):
    tab.see(f"{number} of 3 ")
    tab.see("Spell its")
    labels = tab.labels()
    notes = next(notes for symbol, notes in _SPOKEN.items() if symbol in labels)
    tab.type_into("Your notes", f"{notes if is_right else 'C D'}\n")


def copied_by(tab, button):
    tab.tap(button)
    return tab.until(lambda: tab.page.evaluate("navigator.clipboard.readText()"))


def test_from_the_teachers_page_through_two_students_to_the_workbook(
    start_app, site, open_tab, tmp_path
):
    (laptop := tmp_path / "laptop").joinpath("lessons").mkdir(parents=True)
    (laptop / "lessons" / "week.toml").write_text(LESSON)
    with closing(Database(laptop / FILE_NAME)) as database:
        Teacher("Al Roy", "Sam Lee", "Zoë Ng", database=database)
    app = start_app(folder=laptop)
    teacher = open_tab(app, path="/classes/1", host="127.0.0.1", **_CLIPBOARD)
    teacher.tap("Set homework")
    teacher.tap("Quiz")
    for drill, counts in (("Spell it", (5, 4, 3)), ("Name it", (3, 2, 1, 0))):
        for count in counts:
            teacher.tap(f"Less {drill.lower()}")
            teacher.see(f"{drill} {count}")
    teacher.tap("Set it")
    teacher.type_into("Your site's address", f"http://127.0.0.1:{site.port}/{site.place}\n")
    link = copied_by(teacher, "Copy the link")
    teacher.page.close()
    app.stop()

    rows = [("Timestamp", "Your code")]
    for name, marks in (("zoe ng", (True, False, True)), ("Sam Lee", (True,))):
        at_home = RunningSite(site.published, tmp_path / name)
        tab = open_tab(at_home, PHONE, link.partition("#")[2], **_CLIPBOARD)
        assert tab.page.url == link and len(link) <= 400
        tab.type_into("Your full name", f"{name}\n")
        for number, is_right in enumerate(marks, 1):
            spell(tab, number, is_right)
        if len(marks) == 1:
            tab.see("2 of 3 ")
            tab.open("/")
            tab.tap(re.compile("^Homework: Week 2, quiz"))
            tab.tap("Hand in what I have")
        else:
            tab.see("2 of 3 right")
            stored = _STORED.read_text("utf-8")
            marked = json.loads(tab.python(_MARK_THE_STORED % stored))
            assert marked == [each["mark"] for each in json.loads(stored)]
        rows.append(("15/01/2027 09:00", copied_by(tab, "Copy the code")))
        tab.page.close()
    assert not any("homework/1" in path for path in site.published.server.asked)

    csv.writer(form := io.StringIO()).writerows(rows)
    teacher = open_tab(start_app(folder=laptop), path="/classes/1/homework/1")
    teacher.upload("Take in files", **{"form.csv": form.getvalue().encode()})
    teacher.see("Took in 2 codes.")
    head, *marks = load_workbook(io.BytesIO(teacher.download("XLSX")[1]))["Marks"].values
    wanted = [head.index(name) for name in ("Student", "Mark", "Out of", "Percent", "Status")]
    assert [[row[at] for at in wanted] for row in marks] == [
        ["Al Roy", None, 3, None, "Not handed in"],
        ["Sam Lee", 1, 3, 33, "Unfinished"],
        ["Zoë Ng", 2, 3, 67, "Handed in"],
    ]


def test_a_package_reports_its_score_and_resumes_from_suspend_data_alone(browser, tmp_path):
    (lesson := tmp_path / "week.toml").write_text(LESSON)
    options = ("--class", "9B", "--ask", "spell:3", "--scorm", tmp_path / "week.zip")
    assert (
        woodshed("homework", "set", lesson, *options, "--data-dir", tmp_path / "data").returncode
        == 0
    )
    zipfile.ZipFile(tmp_path / "week.zip").extractall((served := tmp_path / "served") / "package")
    (served / "index.html").write_text(_SYSTEM)
    (served / "scorm12.js").symlink_to(
        ROOT / "node_modules" / "scorm-again" / "dist" / "scorm12.js"
    )
    core = {"student_id": "417", "student_name": "Lee, Sam", "lesson_status": "not attempted"}
    with closing(FileServer(served)) as server:
        scripts = [_NO_STORAGE, FEW_FRAMES, NO_PIXELS]
        tab = FramedTab(browser, server.port, scripts=scripts, host="127.0.0.1", **SMALL_AND_STILL)
        with tab.context:
            tab.launch({"core": core})
            tab.tap("Start")
            spell(tab, 1)
            tab.see("Right. ")
            cmi = tab.page.evaluate("committed")
            assert (cmi["core"]["lesson_status"], cmi["core"]["exit"]) == ("incomplete", "suspend")

            tab.launch(
                {
                    "core": core | {"lesson_status": "incomplete"},
                    "suspend_data": cmi["suspend_data"],
                }
            )
            assert tab.page.evaluate("isFinished")
            tab.tap("Carry on")
            tab.page.evaluate("isDown = true")
            spell(tab, 2)
            tab.frame.get_by_role("heading", name="did not save your last step").wait_for()
            assert "Right. " not in tab.labels()
            tab.page.evaluate("isDown = false")
            tab.tap("Try again")
            tab.tap("Next")
            spell(tab, 3, is_right=False)
            tab.see("Not yet. ")
            cmi = tab.page.evaluate("committed")
            assert cmi["core"]["score"] == {"raw": "67", "min": "0", "max": "100"}
            assert cmi["core"]["lesson_status"] == "completed"
            assert tab.page.evaluate("complaints") == []
    (found,) = codes_in(cmi["suspend_data"])
    assert found.attempt.name == "Sam Lee"
