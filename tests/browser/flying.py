"""A person at the playing screen, who uses only a finger, only the mouse or only the keyboard."""

import re

from playwright.sync_api import expect

READY = "#desk:enabled :is(.option, #commit .primary):not([data-key=Skip])"
FINISHED = "#ending:not([hidden])"
BUTTONS_AHEAD = """button => {
  const all = [...document.querySelectorAll("#desk button:enabled")].filter(b => b.offsetParent);
  return all.indexOf(button) - all.indexOf(document.activeElement);
}"""


class Flyer:
    """Steers at the nearest enemy and takes the first shot on offer."""

    def __init__(self, page, hand, side="a"):
        self.page, self.hand, self.side = page, hand, side
        self.desk = page.locator("#desk")

    def press(self, button):
        if self.hand == "keyboard":
            expect(button).to_be_enabled()
            way = button.evaluate(BUTTONS_AHEAD)
            for _ in range(abs(way)):
                self.page.keyboard.press("ArrowDown" if way > 0 else "ArrowUp")
            expect(button).to_be_focused()
            return self.page.keyboard.press("Enter")
        return button.tap() if self.hand == "finger" else button.click()

    def point_at(self, thing):
        """Tap the board where that is, or as near to it as is in view."""
        box, board = thing.bounding_box(), self.page.locator("#board").bounding_box()
        x, y = (
            min(max(box[at] + box[size] / 2, board[at] + 50), board[at] + board[size] - 50)
            for at, size in (("x", "width"), ("y", "height"))
        )
        (self.page.touchscreen.tap if self.hand == "finger" else self.page.mouse.click)(x, y)

    @property
    def finished(self):
        return self.page.locator(FINISHED).count() > 0

    def wait(self):
        expect(self.page.locator(f"{READY}, {FINISHED}").first).to_be_attached()

    def decide(self):
        """Answer whatever is being asked."""
        if self.page.locator("#play").get_attribute("data-control") == "curtain":
            return self.press(self.desk.get_by_role("button", name="I have it"))
        if self.desk.locator(".option").count():
            self._pick()
        else:
            self._draft()
        return None

    def _pick(self):
        shots = self.desk.locator(".option", has_text=re.compile("to destroy|to get a hit in"))
        option = (shots if shots.count() else self.desk.locator(".option")).first
        if "leads-on" in option.get_attribute("class"):
            self.press(option)
            self._draft()
        else:
            self._send(option)

    def _draft(self):
        confirm = self.desk.locator("#commit .primary")
        expect(confirm).to_be_visible()
        if self.desk.locator(".step").count():
            self._steer()
        self._send(confirm)

    def _steer(self):
        enemy = self.page.locator(f".ship:not(.{self.side}, .wreck, .gone) .base").first
        if self.hand != "keyboard":
            if enemy.count():  # Whoever deploys first has no enemy to steer at.
                self.point_at(enemy)
        elif (steps := self.desk.locator(".step:not(.barred)")).count():
            self.press(steps.first)

    def _send(self, button):
        with self.page.expect_response("**/answer/**") as reply:
            self.press(button)
        assert reply.value.ok, reply.value.text()

    def fly(self):
        """Play until the match is over."""
        self.wait()
        while not self.finished:
            self.decide()
            self.wait()
