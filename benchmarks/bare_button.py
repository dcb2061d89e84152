"""The baseline of the `tap` row: a Flet button that plays a WAV it has loaded: FOLDER."""

import socket
import sys

import flet as ft
import flet_web.fastapi
import uvicorn
from flet_audio import Audio, ReleaseMode


def main(page: ft.Page) -> None:
    audio = page.data = Audio(src="chord.wav", release_mode=ReleaseMode.STOP)

    async def play() -> None:
        await audio.play()

    page.add(ft.Button("Hear it again", on_click=play))


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = flet_web.fastapi.app(main, assets_dir=sys.argv[1], no_cdn=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
