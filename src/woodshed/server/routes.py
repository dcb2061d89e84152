"""What the page fetches besides Flet: sounds, pictures, fonts, icons and records."""

import asyncio
import json
from functools import cache
from pathlib import Path
from typing import Annotated

import resvg_py
from fastapi import APIRouter, HTTPException, Request
from fastapi import Path as PathPart
from fastapi.responses import FileResponse, JSONResponse, Response
from flet_web import get_package_web_dir

from woodshed.games.record import Record
from woodshed.notation.game_files import game_file
from woodshed.notation.keyboard import keyboard_png
from woodshed.notation.solo import solo_png
from woodshed.notation.staff import staff_png
from woodshed.store.games import load_game
from woodshed.theory.display import CHOICES, Display, shown_as
from woodshed.theory.voicing import Placed
from woodshed.ui.addresses import WIDEST_PICTURE, notes_in_picture
from woodshed.ui.fonts import FONT_FILES
from woodshed.ui.solo_sheets import WIDEST_SHEET
from woodshed.ui.studio import Studio

ASSETS = Path(__file__).parent / "assets"
_Width = Annotated[int, PathPart(ge=16, le=WIDEST_PICTURE)]
_KEEP = {"Cache-Control": "max-age=86400"}
_ICONS = {
    "/favicon.png": 64,
    "/icons/icon-192.png": 192,
    "/icons/icon-512.png": 512,
    "/icons/apple-touch-icon-192.png": 192,
}


def routes(studio: Studio) -> APIRouter:
    router = APIRouter()

    @router.get("/sound/{name}.wav")
    async def sound(name: str) -> Response:
        if (clip := await studio.clips.wav(name)) is None:
            raise HTTPException(404)
        return Response(clip, media_type="audio/wav", headers=_KEEP)

    # FastAPI runs a plain function on a worker thread, which keeps drawing off the event loop.
    @router.get("/staff/{clef}/{width}/{name}.png")
    def staff(clef: str, name: str, width: _Width) -> Response:
        if clef not in CHOICES["clef"]:
            raise HTTPException(404)
        return _picture(staff_png(_notes(name), width, clef))

    @router.get("/keyboard/{width}/{name}.png")
    def keyboard(name: str, width: _Width) -> Response:
        return _picture(keyboard_png(frozenset(placed.midi for placed in _notes(name)), width))

    @router.get("/solo/{name}/{first_bar:int}/{bars:int}/{width:int}.png")
    def solo_staff(name: str, first_bar: int, bars: int, width: int) -> Response:
        solo, display = studio.solos.named(name) or (None, Display())
        if not (
            solo and first_bar < len(solo.bars) and 0 < bars <= 8 and 16 <= width <= WIDEST_SHEET
        ):
            raise HTTPException(404)
        with shown_as(display):
            return Response(solo_png(solo, first_bar, bars, width), media_type="image/png")

    @router.get("/assets/FontManifest.json")
    def font_manifest() -> Response:
        """Fonts listed here load before the first frame. With `page.fonts`, ♭ starts as a box."""
        flets = Path(get_package_web_dir(), "assets", "FontManifest.json").read_bytes()
        paths = {family: f"faces/{family}.ttf" for family in FONT_FILES}
        paths["Roboto"] = "fonts/roboto.woff2"  # Flutter asks Google for it unless it is listed
        ours = [{"family": family, "fonts": [{"asset": path}]} for family, path in paths.items()]
        return JSONResponse([*json.loads(flets), *ours])

    @router.get("/assets/faces/{family}.ttf")
    async def font(family: str) -> Response:
        if family not in FONT_FILES:
            raise HTTPException(404)
        return FileResponse(FONT_FILES[family], media_type="font/ttf", headers=_KEEP)

    def saved_record(game_id: int) -> Record:
        try:
            return load_game(studio.club.database, game_id).record
        except OverflowError:
            raise HTTPException(404) from None

    @router.get("/records/{game_id:int}.json")
    async def record(game_id: int) -> Response:
        saved = saved_record(game_id)
        return download(f"{saved.game}-{game_id}.json", saved.to_json().encode())

    @router.get("/sets/{game_id:int}.{kind}")
    async def whole_set(game_id: int, kind: str) -> Response:
        saved = saved_record(game_id)
        data = await asyncio.to_thread(game_file, saved, f".{kind}", studio.feel)
        return download(f"{saved.game}-{game_id}.{kind}", data)

    def icon(request: Request) -> Response:
        return _picture(_icon(_ICONS[request.url.path]))

    for path in _ICONS:
        router.add_api_route(path, icon)
    return router


def _notes(name: str) -> tuple[Placed, ...]:
    if (notes := notes_in_picture(name)) is None:
        raise HTTPException(404)
    return notes


def download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, media_type="application/octet-stream", headers=headers)


def _picture(png: bytes) -> Response:
    return Response(png, media_type="image/png", headers=_KEEP)


@cache
def _icon(size: int) -> bytes:
    svg = (ASSETS / "icon.svg").read_text(encoding="utf-8")
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, width=size, skip_system_fonts=True))
