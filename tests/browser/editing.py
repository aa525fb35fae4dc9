"""What a visitor does in the editor."""

import re

from playwright.sync_api import expect

from honeygrid import World

# Found and measured in one go, as every edit replaces the tiles.
BOX = """async (selector) => {
  await new Promise(requestAnimationFrame);
  return document.querySelector(selector).getBoundingClientRect().toJSON();
}"""


class Editor:
    def __init__(self, page):
        self.page, self.panel = page, page.locator(".editor")
        self.status = self.panel.locator(".editor-status")
        self.text = self.panel.locator("[name=world_toml]")
        page.goto("/")
        self.open()

    def open(self):
        self.page.get_by_role("button", name="Edit", exact=True).click()
        expect(self.page.locator(".board.painting")).to_be_visible()

    def button(self, name):
        return self.panel.get_by_role("button", name=re.compile(f"^{name}"))

    def press(self, *names):
        for name in names:
            self.button(name).first.click()

    def fill(self, values):
        for label, value in values.items():
            self.panel.get_by_label(label, exact=True).fill(value)
            self.page.keyboard.press("Tab")

    def centre(self, row, col):
        box = self.page.evaluate(BOX, f'.tile[data-position="{row},{col}"]')
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def paint(self, *tiles):
        self.page.mouse.move(*self.centre(*tiles[0]))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(*tiles[-1]))
        self.page.mouse.up()

    def expect_row(self, words):
        line = " +".join(map(re.escape, words.split()))
        expect(self.text).to_have_value(re.compile(f"^{line}$", re.M))

    def apply(self, button):
        """The state of the run once the editor has closed."""
        self.press(button)
        expect(self.panel).to_have_count(0)
        self.page.wait_for_url("**/runs/*")
        run = self.page.url.replace("/runs/", "/api/runs/")
        world = World.from_toml(self.page.request.get(f"{run}/world.toml").text())
        return world, self.page.request.get(run).json()
