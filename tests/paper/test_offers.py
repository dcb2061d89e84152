import asyncio

from support.pages import at
from support.pdf_reading import pages_of


def test_a_lessons_page_offers_its_file_and_each_sheet_apart(app, monkeypatch):
    text, offers = 'title = "One chord"\nchords = ["C7"]', {}
    entry = app.library.add(text)

    def offer(page, name, make, key):
        offers[name, key] = make
        return f"/{len(offers)}"

    monkeypatch.setattr(app.files, "offer", offer)

    @at(app, f"/lessons/{entry.key}")
    async def _(page):
        await page.see("^Squeeze cards$")
        endings = (
            ".toml",
            "-chart.pdf",
            "-worksheet.pdf",
            "-worksheet-ab.pdf",
            *["-cards.pdf"] * 2,
        )
        assert [name for name, _ in offers] == [f"one-chord{ending}" for ending in endings]
        file, chart, *_, squeeze, take = await asyncio.gather(*(m() for m in offers.values()))
        assert file.decode() == text
        assert "One chord" in pages_of(chart)[0]
        assert "Joseph E. Reed" in pages_of(squeeze)[0]
        assert "Saashi" in pages_of(take)[0]
