"""Files on their way from a browser. They go by a route of ours, since Flet's has no limit."""

import asyncio
import secrets

import flet as ft

from woodshed.errors import WoodshedError, quoted
from woodshed.files import LARGEST_FILE

_PATIENCE = 60


class Uploads:
    def __init__(self) -> None:
        self._expected: dict[str, asyncio.Future[bytes]] = {}

    def expects(self, token: str) -> bool:
        return token in self._expected

    def deliver(self, token: str, data: bytes) -> None:
        if (arrival := self._expected.pop(token, None)) and not arrival.done():
            arrival.set_result(data)

    async def fetch(self, picker: ft.FilePicker, file: ft.FilePickerFile) -> bytes:
        if file.size > LARGEST_FILE:
            raise WoodshedError(
                f"{quoted(file.name)} is larger than the limit of {LARGEST_FILE // 10**6} MB"
            )
        if not file.size:
            raise WoodshedError(f"{quoted(file.name)} is empty")
        token = secrets.token_urlsafe(16)
        arrival: asyncio.Future[bytes] = asyncio.Future()
        self._expected[token] = arrival
        try:
            await picker.upload(
                [ft.FilePickerUploadFile(f"/uploads/{token}", id=file.id, name=file.name)]
            )
            return await asyncio.wait_for(arrival, _PATIENCE)
        except TimeoutError:
            raise WoodshedError(f"{quoted(file.name)} did not arrive: try again") from None
        finally:
            self._expected.pop(token, None)
