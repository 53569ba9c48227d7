"""Count the clicks that a job takes, from one page to the next. Typing is free."""

# Choosing from a list is two clicks: one opens it, and one picks.
LISTEN = """
  addEventListener("pointerdown", () => countClicks(1), true);
  addEventListener("change", ({ target }) => target.matches("select") && countClicks(2), true);
"""


class Clicks:
    """Make one before the job's first page is opened, and read `count` at its end."""

    def __init__(self, page):
        self.count = 0
        page.context.expose_function("countClicks", self._add)
        page.context.add_init_script(LISTEN)

    def _add(self, clicks):
        self.count += clicks
