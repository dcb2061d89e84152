import re
import shlex
from pathlib import Path

import pytest

from woodshed.cli.main import main
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.theory.keys import parse_key
from woodshed.theory.numerals import parse_numeral

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8") for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
}
EXAMPLES = sorted(
    re.findall(r"    \$ woodshed (.*)\n((?:    [^$].*\n)+)", "\n".join(PAGES.values()))
)
LESSONS = PAGES[ROOT / "docs" / "lessons.md"]


@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_a_command_prints_what_the_docs_show(command, output, capsys):
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out.splitlines() == [line.strip() for line in output.splitlines()]


def test_the_example_lesson_reads():
    assert len(parse_lesson(re.search(r"```toml\n(.*?)```", LESSONS, re.S)[1]).chords) == 15


def test_the_table_of_numerals_is_true():
    rows = re.findall(r"^\| `(.+?)` \| (.+?) \| (.+?) \|", LESSONS, re.M)
    assert len(rows) == 6
    for numeral, *chords in rows:
        assert [parse_numeral(numeral, parse_key(key)).pretty for key in ("C", "Cm")] == chords


def test_every_link_leads_somewhere():
    for page, words in PAGES.items():
        for link in re.findall(r"\]\((?!http)([^)#]+)", words):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_every_file_that_is_named_is_there():
    for page, words in PAGES.items():
        for name in re.findall(r"`([\w/]+/\w+\.(?:py|js|tsv))`", words):
            places = (ROOT / name, ROOT / "src" / "woodshed" / name)
            assert name == "screen/table.py" or any(map(Path.exists, places)), (
                f"{page.name}: {name}"
            )


def test_the_glossary_says_where_each_class_is():
    glossary = re.findall(
        r"^\| `([A-Z]\w+)` \|.*\| `(.+\.py)` \|$", PAGES[ROOT / "docs" / "architecture.md"], re.M
    )
    assert len(glossary) > 10
    for name, file in glossary:
        assert re.search(
            rf"^class {name}\b", (ROOT / "src" / "woodshed" / file).read_text("utf-8"), re.M
        )
