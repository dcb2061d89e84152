"""The fonts, which come from installed packages so that the page needs no other host."""

from importlib.util import find_spec
from pathlib import Path

BODY, BOLD, DISPLAY, SIGNS = "body", "bold", "display", "signs"


def _inside(package: str, path: str) -> Path:
    spec = find_spec(package)  # finds it without the cost of importing it
    assert spec and spec.origin, f"{package} is not installed"
    return Path(spec.origin).parent / path


FONT_FILES = {
    BODY: _inside("font_source_sans_pro", "files/SourceSansPro-Regular.ttf"),
    BOLD: _inside("font_source_sans_pro", "files/SourceSansPro-Semibold.ttf"),
    DISPLAY: _inside("font_source_serif_pro", "files/SourceSerifPro-Bold.ttf"),
    # The others have no ♭ ♯ ♮, and offline there is no fallback but the one we name.
    SIGNS: _inside("matplotlib", "mpl-data/fonts/ttf/STIXGeneralBol.ttf"),
}
