"""The one way to verovio, which engraves for one thread at a time."""

import threading
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import verovio

_ENGRAVING = threading.Lock()
_BARE_PAGE = {
    "header": "none",
    "footer": "none",
    "staffLineWidth": 0.2,
    **{f"pageMargin{side}": 0 for side in ("Top", "Bottom", "Left", "Right")},
}


def engrave(document: str, options: Mapping[str, object]) -> str:
    """The first page of an MEI or MusicXML document, as SVG."""
    with _ENGRAVING:
        toolkit = _toolkit(tuple(options.items()))
        toolkit.loadData(document)
        svg: str = toolkit.renderToSVG(1)
    return svg


@cache
def _toolkit(options: tuple[tuple[str, object], ...]) -> Any:
    """One for each kind of picture."""
    verovio.enableLog(verovio.LOG_OFF)
    # verovio keeps its default font folder per thread, so a worker thread must be told it.
    toolkit = verovio.toolkit(False)
    toolkit.setResourcePath(str(files("verovio") / "data"))
    toolkit.setOptions(_BARE_PAGE | dict(options))
    return toolkit
