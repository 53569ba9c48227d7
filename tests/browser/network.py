"""A network that holds each of a page's writes until the test says what becomes of it."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect


class FaultsButFailedRequests(list):
    """For a test whose requests fail on purpose: htmx logs each, and that is no script error."""

    def append(self, fault):
        if not fault.startswith(("htmx:sendError", "Response Status Error Code 4")):
            super().append(fault)


def saved(page):
    """Wait until the page has nothing more to send."""
    expect(page.locator("body.saving")).to_have_count(0)


class SlowNetwork:
    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/fleets/*/ships/**", self._hold)

    def _hold(self, route):
        self.held.append(route) if route.request.method == "POST" else route.continue_()

    def is_busy(self):
        """Waits until the page is at rest: with a write held here, or with none to send."""
        while not self.held and self.page.locator("body.saving").count():
            pass
        return bool(self.held)

    def release(self, fate="answered"):
        """The oldest write's address and values, and whether the server stored it."""
        assert self.is_busy()
        route = self.held.pop(0)
        reply = None if fate == "request lost" else route.fetch()
        route.fulfill(response=reply) if fate == "answered" else route.abort()
        self.is_busy()
        values = dict(parse_qsl(route.request.post_data, keep_blank_values=True))
        return urlsplit(route.request.url).path, values, bool(reply and reply.ok)

    def release_all(self):
        while self.is_busy():
            self.release()
