"""Three people use Honeygrid from end to end."""

import re

from playwright.sync_api import expect

from tests.browser.editing import Editor
from tests.browser.playing import (
    TO_THE_HONEY,
    at_step,
    click,
    part,
    press,
    scrolls_sideways,
    stored_state,
    values,
    visit,
)


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


def tab_to(page, target):
    for _ in range(60):
        press(page, "Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_a_student_on_a_phone(new_page):
    page = visit(new_page(390, 844, has_touch=True, is_mobile=True, reduced_motion="reduce"), "/")
    for name in ("board", "pad", "play"):
        expect(part(page, name)).to_be_in_viewport(ratio=1)
    tap(page, *["Move right"] * 3, *["Move up"] * 2)
    expect(values(page, 1, 3).first).to_have_text("5.00")
    tap(page, "Auto-play")
    expect(part(page, "choice")).to_have_text(re.compile("Greedy|Random"))
    tap(page, "Auto-play")

    page.get_by_role("link", name="Lessons").tap()
    page.get_by_role("link", name="Start lesson 1").tap()
    expect(page.locator("article:not([aria-busy])")).to_be_visible()
    tap(page, "Move up", "Move up")
    expect(page.locator(".outcome")).to_contain_text("die")
    page.goto("/lessons/one-update")
    page.get_by_label("Your prediction").fill("1")
    press(page, "Enter")
    expect(page.locator(".task")).to_be_visible()
    tap(page, *["Move right"] * 3, *["Move up"] * 2)
    expect(page.locator(".mark.right")).to_be_visible()

    page.get_by_role("link", name="Homework").tap()
    table = "state;action;reward;next_state;answer\nB;east;10;C;5\nA;east;0;B;2,5"
    page.get_by_label("Your transitions").fill(table)
    expect(page.locator("#report")).to_contain_text("1 of 2 answers right")
    expect(page.locator("#report")).to_contain_text("You forgot γ")
    assert not scrolls_sideways(page)


def test_an_instructor_on_a_projector(new_page):
    page = new_page(1920, 1080, reduced_motion="reduce")
    editor = Editor(page)
    editor.fill({"Rows": "3", "Columns": "4"})
    editor.press("Clear")
    editor.expect_row(". . . .")
    for brush, tile in (
        ("Wall", (1, 1)),
        ("Start", (2, 0)),
        ("Prize", (0, 3)),
        ("Penalty", (1, 3)),
    ):
        editor.press(brush)
        editor.paint(tile)
    editor.press("Rules")
    editor.fill({"Each move pays": "-0.04", "Chance of slipping": "0.2", "Discount γ": "1"})
    editor.apply("Start a new run")

    press(page, "p")
    click(page, "Plan", "Next sweep →")
    beside_the_prize = values(page, 0, 2).nth(1)
    expect(beside_the_prize).to_have_text("0.79")
    assert beside_the_prize.bounding_box()["height"] > 1080 / 25
    part(page, "sweep").fill("60")
    press(page, "Enter")
    expect(values(page, 2, 0).first).to_have_text("0.75")
    click(page, "Q-values", "Train", "1,000 steps")
    at_step(page, 1000)
    part(page, "scrubber").fill("250")
    at_step(page, 250)
    click(page, "Stop presenting", "Share")
    expect(part(page, "share-link")).to_have_value(re.compile("/shared/"))
    at_step(visit(new_page(), part(page, "share-link").input_value()), 250)
    press(page, "Escape")

    click(page, "More")
    page.get_by_role("link", name="Experiment with this set-up").click()
    expect(page.locator("#fixed-words")).to_contain_text("γ = 1")
    page.get_by_role("combobox", name="Vary", exact=True).select_option("epsilon")
    page.get_by_label("Values of").fill("0.1, 0.5")
    click(page, "Run the experiment")
    expect(page.locator("[data-figure=ends] .ytick")).to_have_text(["ε = 0.1", "ε = 0.5"])

    page.get_by_role("link", name="Play").click()
    at_step(page, 250)
    click(page, "More")
    page.get_by_role("link", name="A worksheet of this world").click()
    click(page, "Print for a class…")
    with page.expect_popup() as opened:
        click(page, "Open worksheets")
    expect(opened.value.locator("body")).to_contain_text("−0.04")
    assert opened.value.pdf().startswith(b"%PDF")


def test_with_the_keyboard_alone(page):
    visit(page)
    announcer, board = part(page, "announcer"), page.get_by_role("application")
    press(page, *TO_THE_HONEY)
    expect(announcer).to_contain_text("reached the honey, and got +10. Its value went from 0 to 5.")

    tab_to(page, board)
    press(page, "Shift+ArrowUp", *["Shift+ArrowRight"] * 3)
    expect(board.locator("[aria-live]")).to_contain_text("Row 1, column 3: floor. Up 5.")
    press(page, "Enter")
    expect(announcer).to_have_text("The bear is at row 1, column 3.")
    press(page, "Escape", "Tab")
    assert not board.evaluate("board => board.contains(document.activeElement)")

    tab_to(page, part(page, "play"))
    press(page, "Enter")
    expect(part(page, "clock")).to_contain_text(re.compile(r"step (9|\d\d)"))
    expect(announcer).to_have_text("The bear is at row 1, column 3.")
    press(page, "Enter")
    expect(announcer).to_contain_text("Paused at step")
    chart = part(page, "reward-chart").get_by_role("img")
    expect(chart).to_have_accessible_name(re.compile(r"Reward per episode over \d+ episodes"))

    press(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Move the bear")
    press(page, "Escape")
    for name in ("More", "The board as a table"):
        tab_to(page, page.get_by_role("button", name=name, exact=True))
        press(page, "Enter")
    up = stored_state(page)["q"][1][3][0]
    expect(page.get_by_role("dialog").get_by_role("table")).to_contain_text(f"{up:g}")
