"""A game on the pad and on a seat, in WebKit and in Firefox. `make browsers` runs these."""

import os
import re
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.phones.taps import HARD_TO_READ, lines

pytestmark = pytest.mark.browsers

READY_BUTTON = """return [...document.querySelectorAll("button")].find((each) =>
    each.offsetWidth && !each.matches(":disabled, [aria-disabled]")
    && document.body.getAttribute("aria-busy") !== "true"
    && new RegExp(`^(?:${arguments[0]})$`)
        .test(each.getAttribute("aria-label") ?? each.textContent))"""


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(options, service)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.localDomains", "laptop.test")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Window:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 20, 0.05, [WebDriverException])

    def press(self, *names):
        for name in names:
            self.wait.until(lambda _, name=name: self.run(READY_BUTTON, name), name).click()

    def sees(self, words):
        self.wait.until(lambda _: words in self.run("return document.body.innerText"), words)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def field(self, label):
        return self.driver.find_element("css selector", f'[aria-label="{label}"]')

    def check(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{name}.png")
        assert self.run(f"return ({HARD_TO_READ})()") == []


@pytest.fixture(params=[webkit, firefox])
def window(request):
    with request.param() as driver:
        driver.set_window_size(450, 760)
        yield Window(driver)


def table_for(window, host, *arguments):
    """Under a name, Firefox takes the laptop for what it is on a LAN: no secure context."""
    is_firefox = window.driver.name == "firefox"
    return host(*arguments, *(["--advertise", "laptop.test"] if is_firefox else []))


def test_a_game_on_the_pad(window, host, run):
    table = table_for(window, host, "Ann", "Bo", "Cy", "Di", "--pad")
    window.driver.get(table.links["Pad"])
    window.press("Take the pad", "two cards", "7s", "three 8s", "Di calls", "Lie")
    window.sees("Bo was lying. Bo takes 5 cards")
    window.check("pad")
    window.press("Discard a set", "8s", "one 9", "Undo: Cy claims one 9.")
    window.sees("Took back")
    window.driver.refresh()
    window.sees("Cy claims:")
    window.field("Type a line, or a question").send_keys("can Cy pass")
    window.press("Send", "Close", "More…", "Winner", "Ann", "Next game…", "Without Di")
    Select(window.field("Cy's handicap")).select_by_visible_text("4 fewer")
    window.check("next-game")
    window.press("Deal")
    window.sees("deals")
    assert lines(run, 1) == ["Ann: 2 7", "Bo: 3 8", "Di: calls lie", "Bo: discards 8s", "Ann: wins"]
    assert run.json("status")["state"]["hands"] == {"Ann": 20, "Bo": 19, "Cy": 13}


def test_a_game_on_a_seat(window, host, run):
    hands = ("--hand=Ann=7h Kd", "--hand=Bo=8h 9c")
    table = table_for(window, host, "Ann", "Bo", "--virtual", *hands, "--pause=0")
    window.driver.get(table.links["Ann"])
    window.press("Take this seat", "7 of hearts", "Play one 7")
    window.sees("Ann claims one 7")
    table.type("1 8 with 9c")
    window.press("Cheat!")
    window.sees("Bo was lying")
    window.check("seat")
    window.press("king of diamonds", "8", "Play one 8")
    window.sees("Last call")
    table.type("stands")
    window.sees("Ann won!")
    assert re.search("Game over: Ann wins", run.text("log"))
    table.type("phone Ann")
    window.sees("This phone has no seat")
