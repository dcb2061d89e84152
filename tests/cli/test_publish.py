import io
import json
import re
import zipfile
from hashlib import sha256

import pytest

from support.running import woodshed
from support.site import files_in_pack, listing_of
from woodshed.hosts.publishing import output
from woodshed.hosts.publishing.python_files import lesson_files

MINE = '# for 9B\ntitle = "Mine"\nchords = ["C7"]\n'


def files_of(folder):
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë's")
    (lessons := folder / "data" / "lessons").mkdir(parents=True)
    (lessons / "mine.toml").write_text(MINE)
    (lessons / "exam.toml").write_text('title = "The secret exam"\nchords = ["D7"]')
    (folder / "week 3.txt").write_text("| Fm7 | Bb7 |")
    named = ("--lesson", "MINE", "--lesson", folder / "week 3.txt", "--lesson", "blues")
    outcome = woodshed("publish", "-o", folder / "site", *named, "--data-dir", folder / "data")
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert "the built-in lessons and 'Mine' and 'week 3'" in outcome.stdout
    return folder / "site"


@pytest.fixture
def small_site(monkeypatch):
    """Stands in for the site's files, where only the folder's handling is tested."""
    files = {"index.html": b"1", "packs/old.bin": b"1", "scripts-old/page/a.js": b"1"}
    monkeypatch.setattr(output, "site_files", lambda _: files)
    return files


def test_it_holds_the_lessons_that_are_named_and_nothing_else_of_the_data(site):
    lessons = {
        name.rpartition("/")[2]: text for name, text in files_in_pack(site, "lessons").items()
    }
    assert lessons.keys() == {"mine.toml", "week-3.toml"}
    assert lessons["mine.toml"] == MINE.encode() and b'"Bb7"' in lessons["week-3.toml"]
    python = files_in_pack(site, "python")
    assert (
        sum("/data/lessons/" in name for name in python) == 38 + 8 + 6
    )  # the course, the starter, tunes
    for data in (*files_of(site).values(), *python.values()):
        assert b"secret exam" not in data and str(site.parent).encode() not in data


def test_a_server_need_know_only_the_oldest_types_and_no_path(site):
    names = files_of(site)
    kinds = {name.rpartition(".")[2] for name in names}
    assert kinds == {"html", "js", "bin", "json", "png", "svg", "txt"}
    links = re.findall(r'(?:href|src)="([^"]*)"', names["index.html"].decode())
    listing = listing_of(site)
    assert {*links, *listing["others"], *(p["path"] for p in listing["packs"].values())} <= {*names}
    # GitHub Pages leaves such names out.
    assert not any(part.startswith(("_", ".")) for name in names for part in name.split("/"))


def test_a_packs_name_changes_with_its_bytes(site):
    for pack in listing_of(site)["packs"].values():
        data = (site / pack["path"]).read_bytes()
        assert sha256(data).hexdigest()[:12] in pack["path"] and len(data) == pack["size"]


def test_the_zip_is_the_same_site_and_can_be_published_over(run, small_site, tmp_path):
    (archive := zipfile.ZipFile(io.BytesIO(output.site_zip([])))).extractall(tmp_path / "unzipped")
    assert {member.external_attr >> 16 & 0o777 for member in archive.infolist()} == {0o644}
    assert run("publish", "-o", tmp_path / "written").status == 0
    assert files_of(tmp_path / "unzipped") == files_of(tmp_path / "written")
    assert run("publish", "-o", tmp_path / "unzipped").status == 0


def test_publishing_again_replaces_the_site_and_leaves_a_hosts_settings(run, small_site, tmp_path):
    assert run("publish", "-o", tmp_path).status == 0
    (tmp_path / ".git").mkdir()
    settings = {".git/HEAD": b"main", "CNAME": b"music.example", "packs/.DS_Store": b""}
    for name, data in settings.items():
        (tmp_path / name).write_bytes(data)
    small_site.clear()
    small_site |= {"index.html": b"2", "packs/new.bin": b"2"}
    assert run("publish", "-o", tmp_path).status == 0
    found = files_of(tmp_path)
    assert json.loads(found.pop("woodshed-site.json")) == {"format": 1, "files": sorted(small_site)}
    assert found == small_site | settings
    assert not (tmp_path / "scripts-old").exists()


@pytest.mark.parametrize("other", ["index.html", "essays/one.docx", "woodshed-site.json"])
def test_a_folder_that_holds_something_else_is_refused(run, tmp_path, other):
    (tmp_path / other).parent.mkdir(exist_ok=True)
    (tmp_path / other).write_text("mine")
    assert run("publish", "-o", tmp_path).refused(other)
    assert files_of(tmp_path) == {other: b"mine"}


def test_a_file_that_was_added_to_a_site_is_not_lost(run, small_site, tmp_path):
    run("publish", "-o", tmp_path)
    (tmp_path / "packs" / "notes.txt").write_text("mine")
    before = files_of(tmp_path)
    assert run("publish", "-o", tmp_path).refused("packs/notes.txt")
    assert files_of(tmp_path) == before


def test_a_publish_that_is_cut_short_leaves_the_old_site_whole(
    run, small_site, tmp_path, monkeypatch
):
    run("publish", "-o", tmp_path)
    old, write = dict(small_site), output.write_whole

    def write_until_full(path, data):
        if path.name == "second.bin":
            raise OSError(28, "No space left on device")
        write(path, data)

    small_site.clear()
    small_site |= {"index.html": b"2", "packs/first.bin": b"2", "packs/second.bin": b"2"}
    with monkeypatch.context() as patch:
        patch.setattr(output, "write_whole", write_until_full)
        assert run("publish", "-o", tmp_path).refused("Cannot write the site")
    assert old.items() <= files_of(tmp_path).items()
    assert run("publish", "-o", tmp_path).status == 0
    assert files_of(tmp_path).keys() == {*small_site, "woodshed-site.json"}


def test_a_bad_lesson_or_a_file_for_a_folder_is_named(run, small_site, tmp_path):
    (bad := tmp_path / "bad.toml").write_text('title = "Bad"\nchords = ["Cmja7"]')
    data = ("--data-dir", tmp_path / "data")
    assert run("publish", "-o", tmp_path / "site", "--lesson", bad, *data).refused("Cmja7")
    assert run("publish", "-o", tmp_path / "site", "--lesson", "nope", *data).refused("nope")
    assert not (tmp_path / "site").exists()
    assert run("publish", "-o", bad, *data).refused("bad.toml")


def test_lessons_of_one_title_are_both_kept_and_one_named_twice_is_kept_once():
    other = MINE.replace("C7", "D7")
    assert list(lesson_files([MINE, other, MINE]).values()) == [MINE.encode(), other.encode()]
