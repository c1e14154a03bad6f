"""What a thumb and an eye do with a page."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(page, *names):
    """Each as soon as it will take a tap."""
    for name in names:
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
        button(page, name).tap()


def sees(page, words):
    expect(page.locator("body")).to_contain_text(words, use_inner_text=True)


def middle_of(page, name):
    expect(button(page, name)).to_be_enabled()
    box = button(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, name, milliseconds):
    spot = middle_of(page, name)
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(milliseconds)
    page.touchscreen.tap(*spot)


def off_screen(page):
    """The buttons that can't be wholly seen, other than cards, which scroll."""
    return page.evaluate(
        """() => [...document.querySelectorAll("button:not(.card)")].filter((each) => {
            const { width, left, top, right, bottom } = each.getBoundingClientRect();
            return width && (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight);
        }).map((each) => each.textContent)"""
    )


def put_down(page, cards, rank):
    expect(button(page, rank)).to_be_enabled()
    for card in cards.split():
        page.locator(f"[data-card='{card}']").tap()
    press(page, rank)
    page.locator("#play").tap()


def lines(run, game="last"):
    return [each["line"] for each in run.json(f"log --game {game}")["statements"]]


# Targets under 44 px, and buttons or names whose words are cut.
HARD_TO_READ = """() => [...document.querySelectorAll("button, input, select, .name, #players li")]
    .filter((each) => {
        const { width, height } = each.getBoundingClientRect();
        const isSmall = !each.matches("li, span") && Math.min(width, height) < 44;
        const isCut = each.scrollWidth > width + 1 || each.scrollHeight > height + 1;
        return width && (isSmall || (isCut && !each.matches("select")));
    }).map((each) => each.textContent)"""


def hard_to_read(page):
    return page.evaluate(HARD_TO_READ)
