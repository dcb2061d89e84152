"""Lessons going out as files and PDFs, and files coming in."""

import asyncio

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from woodshed.files import LARGEST_FILE
from woodshed.games.catalogue import GAMES
from woodshed.lessons.library import file_stem
from woodshed.server.routes import download
from woodshed.ui.studio import Studio


def lesson_routes(studio: Studio) -> APIRouter:
    router, library = APIRouter(), studio.club.library

    @router.get("/lesson-files/{key}.toml")
    async def lesson_file(key: str) -> Response:
        entry = library.entry(key)
        return download(f"{file_stem(entry.title)}.toml", library.text_of(entry).encode())

    @router.get("/lesson-files/{key}/{paper}/{game}/{what}.pdf")
    async def sheet(key: str, paper: str, game: str, what: str) -> Response:
        # Imported here, so that the app does not wait for the PDF library at every launch.
        from woodshed.paper.sheets import PAPERS, WHATS, sheet_pdf

        lesson = library.entry(key).lesson
        if not (lesson and paper in PAPERS and game in GAMES and what in WHATS):
            raise HTTPException(404)
        display = studio.display_for(None, lesson.display)
        pdf = await asyncio.to_thread(sheet_pdf, lesson, what, paper, game, display)
        return download(f"{file_stem(lesson.title)}-{what}.pdf", pdf)

    @router.put("/uploads/{token}")
    async def upload(token: str, request: Request) -> Response:
        if not studio.uploads.expects(token):
            raise HTTPException(404)
        data = bytearray()
        async for chunk in request.stream():
            data += chunk
            if len(data) > LARGEST_FILE:
                raise HTTPException(413)
        studio.uploads.deliver(token, bytes(data))
        return Response()

    return router
