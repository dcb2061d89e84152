"""What every host hands to a browser: the page, Flet's client, and our scripts, fonts and icons."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

from flet_web import get_package_web_dir

from woodshed.font_files import BODY_FONT, DISPLAY_FONT, FONT_FILES, SIGNS_FONT
from woodshed.resources import shipped_folder

ASSETS, FLETS = Path(__file__).parent / "assets", Path(get_package_web_dir())
_SCRIPTS = Path(__file__).parents[1] / "page"
_INK = "#101a33"
_ICON_SIZES = (64, 180, 192, 512)


@dataclass(frozen=True, slots=True)
class ClientFile:
    """A file for a browser. Its tag changes whenever its bytes may have."""

    tag: str
    make: Callable[[], bytes]


def file_at(path: Path) -> ClientFile:
    status = path.stat()
    return ClientFile(_tag(f"{status.st_size} {status.st_mtime_ns}"), path.read_bytes)


def flets_files(*patterns: str) -> dict[str, ClientFile]:
    paths = (path for pattern in patterns for path in sorted(FLETS.glob(pattern)))
    return {path.relative_to(FLETS).as_posix(): file_at(path) for path in paths}


def flutter_assets() -> dict[str, ClientFile]:
    """The fonts and shaders that Flet's client asks for, whichever build of it runs."""
    files = flets_files("assets/AssetManifest.*", "assets/fonts/*", "assets/shaders/*")
    files |= {f"assets/faces/{family}.ttf": file_at(path) for family, path in FONT_FILES.items()}
    manifest = _font_manifest()
    return files | {"assets/FontManifest.json": ClientFile(_tag(manifest), manifest.encode)}


def page_scripts(host: str) -> dict[str, ClientFile]:
    """Those that all hosts share, and those in that host's folder."""
    folders = (".", "audio", "microphone", host)
    paths = (path for folder in folders for path in (_SCRIPTS / folder).glob("*.js"))
    return {path.relative_to(_SCRIPTS.parent).as_posix(): file_at(path) for path in sorted(paths)}


def icons() -> dict[str, ClientFile]:
    """With the manifest that lets a browser install the app."""
    files = {name: file_at(ASSETS / name) for name in ("icon.svg", "manifest.json")}
    tag = files["icon.svg"].tag
    for size in _ICON_SIZES:
        files[f"icons/{size}.png"] = ClientFile(tag, partial(_icon, size))
        files[f"icons/square-{size}.png"] = ClientFile(tag, partial(_icon, size, True))
    return files


def index_page(head: str, scripts: Iterable[str], needs: str) -> str:
    """`head` is the host's own markup, and `needs` names the oldest browsers that it runs in."""
    # Named ahead, or the browser would find the scripts one round trip after another.
    links = (f'<link rel="modulepreload" href="{name}">' for name in scripts)
    page = (ASSETS / "index.html").read_text("utf-8").replace("<!-- needs -->", needs)
    return page.replace("<!-- host -->", head).replace("<!-- scripts -->", "".join(links))


def notices(packages: Iterable[str] = ()) -> bytes:
    """Each licence is read from the package that is installed, so it is that version's own."""
    files = {
        "Source Sans Pro": BODY_FONT.with_name("LICENSE.txt"),
        "Source Serif Pro": DISPLAY_FONT.with_name("LICENSE.txt"),
        "STIX": SIGNS_FONT.with_name("LICENSE_STIX"),
        "DejaVu Sans": SIGNS_FONT.with_name("LICENSE_DEJAVU"),
        "The instruments": shipped_folder("sounds") / "NOTICE.txt",
        "Flet's web client, Flutter and their parts": FLETS / "assets/NOTICES",
    }
    parts = [(ASSETS / "notices.txt").read_bytes()]
    texts = {"Noto": _licence_of("manimgx-fonts")} | {name: _licence_of(name) for name in packages}
    for title, text in (
        texts | {title: file.read_bytes() for title, file in files.items()}
    ).items():
        parts += [f"{title}\n{'=' * len(title)}".encode(), text]
    return b"\n\n".join(parts)


def _licence_of(package: str) -> bytes:
    """Some packages only name theirs."""
    found = distribution(package)
    files = [file for file in found.files or () if file.name.startswith(("LICEN", "COPYING"))]
    names = found.metadata.get_all("License-Expression") or found.metadata.get_all("License") or ()
    return files[0].read_binary() if files else " ".join(names).encode()


def _font_manifest() -> str:
    """Fonts listed here load before the first frame. With `page.fonts`, ♭ starts as a box."""
    paths = {family: f"faces/{family}.ttf" for family in FONT_FILES}
    paths["MaterialIcons"] = "fonts/MaterialIcons-Regular.otf"
    paths["Roboto"] = "fonts/roboto.woff2"  # Flutter asks Google for it unless it is listed
    return json.dumps(
        [{"family": name, "fonts": [{"asset": path}]} for name, path in paths.items()]
    )


def _icon(size: int, square: bool = False) -> bytes:
    """A square one is for a home screen that cuts out its own shape."""
    from resvg_py import svg_to_bytes

    svg = (ASSETS / "icon.svg").read_text(encoding="utf-8")
    if square:
        svg = svg.replace('viewBox="0 0 128 128"', 'viewBox="-8 -8 144 144"')
    background = _INK if square else None
    return bytes(svg_to_bytes(svg, width=size, background=background, skip_system_fonts=True))


def _tag(text: str) -> str:
    return f'W/"{hashlib.sha256(text.encode()).hexdigest()[:16]}"'
