"""Flet's client is fetched from the internet, so a script stands in for the program."""

import os
import time
from urllib.parse import urlsplit

import pytest

from tests.wire import Device


@pytest.fixture
def start_window(start_app, tmp_path):
    def script(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    def start(client, display=":0"):
        script("flet", f'echo "$1" > "{tmp_path}/window"\necho $$ > "$2"\n{client}')
        script("browser", f'echo "$1" > "{tmp_path}/opened"')
        names = {"FLET_VIEW_PATH": tmp_path, "BROWSER": tmp_path / "browser", "DISPLAY": display}
        environment = os.environ | {"WAYLAND_DISPLAY": ""} | {k: str(v) for k, v in names.items()}
        return start_app(shown="--window", env=environment)

    return start


def line_in(path):
    for _ in range(600):
        if path.exists() and (text := path.read_text()).endswith("\n"):
            return text.strip()
        time.sleep(0.05)
    raise AssertionError(f"nothing was written to {path.name}")


async def test_the_window_is_the_owners_without_cookies_and_ends_the_app(start_window, tmp_path):
    app = start_window(f'until [ -e "{tmp_path}/close" ]; do sleep 0.1; done')
    base = urlsplit(line_in(tmp_path / "window")).path
    page = await Device(app).open("/class", size=(1366, 768), web=False, path=f"{base}/ws")
    await page.tap("^Start a class")
    await page.see("^Open the projector")
    assert Device(app).request(f"{base}/{page.root['fonts']['signs']}").is_success

    # A link that the window hands to a browser lets that browser in, and loses the secret.
    browser = Device(app, accept="text/html")
    reply = browser.request(urlsplit(page.links()[0]).path)
    assert reply.headers["location"] == "/class/1/projector"
    assert (await browser.open("/settings")).shows("^Settings")

    await page.tap("^End class")
    await page.tap("^End it")
    await page.until(lambda: not page.button("^End class"))
    (tmp_path / "close").touch()
    assert app.process.wait(30) == 0
    assert not (tmp_path / "opened").exists()


@pytest.mark.parametrize(("display", "cause"), [(":0", "status 127"), ("", "no display")])
async def test_it_falls_back_to_the_browser_with_a_notice(start_window, tmp_path, display, cause):
    app = start_window("exit 127", display)
    assert line_in(tmp_path / "opened") == app.address
    assert (await Device(app).open()).shows(f"No desktop window.*{cause}")
    assert cause in app.stop()[1]
