"""Take the README's picture of the pad and the page, in Chromium at a phone's size."""

import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from cheat_ref.computer.made_up import made_up_season
from cheat_ref.ledger import log
from cheat_ref.ledger.access import open_ledger
from tests.phones.conftest import Host

_WIDTH, _HEIGHT, _GAP = 360, 640, 16
_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


def _cheat_ref(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "cheat_ref", *arguments], check=True, capture_output=True)


def _page(phone: Page, folder: Path) -> list[bytes]:
    with open_ledger(folder / "ledger.db") as ledger, ledger.writing():
        for record in made_up_season(_NAMES, 32, random.Random(1)):
            log.add_game(ledger, record)
    _cheat_ref("league", "new", "Fridays", "--games", "20")
    _cheat_ref("league", "add", "Fridays", "1-32")
    _cheat_ref("export", "-o", str(folder / "cheat.html"))
    phone.goto((folder / "cheat.html").as_uri())
    first = phone.screenshot()
    phone.get_by_text("Fridays, season 1").first.click()
    return [first, phone.screenshot()]


def _pad(phone: Page) -> bytes:
    host = Host(*_NAMES[:4], "--pad")
    phone.goto(host.links["Pad"])
    phone.locator("#take").click()
    host.type("2 7\n3 8")
    phone.get_by_text("three 8s").first.wait_for()
    phone.wait_for_timeout(1000)  # for the buttons to settle
    shot = phone.screenshot()
    host.stop()
    return shot


def picture() -> Image.Image:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ.update(CHEAT_REF_DB=f"{folder}/ledger.db", CHEAT_REF_RULES=folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_page(viewport={"width": _WIDTH, "height": _HEIGHT})
        page = _page(phone, Path(folder))
        shots = [_pad(phone), *page]
    sheet = Image.new("RGB", ((_WIDTH + _GAP) * len(shots) - _GAP, _HEIGHT), "white")
    for number, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (number * (_WIDTH + _GAP), 0))
    return sheet.quantize(128)


if __name__ == "__main__":
    picture().save(Path(__file__).parent.parent / "docs/phones.png", optimize=True)
