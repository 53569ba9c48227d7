"""A real browser against a live server. Any script error or blocked resource fails the test."""

import os
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.launching import launch_chromium, launch_firefox

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 860}
# Statuses are checked apart, and htmx logs an error whenever a newer preview replaces an older.
HARMLESS = ("Failed to load resource", "htmx:afterRequest", "htmx:sendAbort")
# An action that waited in vain, or an `expect` that did.
TIMED_OUT = r"^TimeoutError|with timeout \d+ms"


def pytest_configure(config):
    config.addinivalue_line("markers", "journey: with FIREFOX=1, runs in Firefox as well")


def pytest_generate_tests(metafunc):
    if os.environ.get("FIREFOX") and metafunc.definition.get_closest_marker("journey"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


def spared_firefox(items):
    """Of a journey's cases, Firefox takes only the first that has the marker's values, if any.

    `journey(hand="mouse")` thus leaves out taps, which Playwright cannot make in Firefox.
    """
    taken = set()
    for item in items:
        case = item.callspec.params if hasattr(item, "callspec") else {}
        if case.get("browser") == "firefox":
            is_wanted = item.get_closest_marker("journey").kwargs.items() <= case.items()
            if is_wanted and item.function not in taken:
                taken.add(item.function)
            else:
                yield item


def pytest_collection_modifyitems(items):
    for item in list(spared_firefox(items)):
        items.remove(item)
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            # A browser on a busy machine can miss a beat. The summary counts any second try.
            item.add_marker(pytest.mark.flaky(reruns=1, only_rerun=[TIMED_OUT]))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A 5xx or a script error is the failure, even if it made the test time out afterwards."""
    try:
        return (yield)
    finally:
        if faults := item.funcargs.get("faults"):
            pytest.fail(f"The browser met faults: {faults}")


@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=20_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django mistakes the event loop that Playwright keeps in this thread for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    with closing(launch_chromium(playwright)) as browser:
        yield browser


@pytest.fixture(scope="package")
def firefox(playwright):
    with closing(launch_firefox(playwright)) as browser:
        yield browser


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def faults():
    """Each 5xx and script error that the test's browsers met."""
    return []


@pytest.fixture
def open_page(browser, live_server, transactional_db, visit, faults):
    """`open_page(user, viewport=PHONE)`: a fresh browser, signed in as that user or as no one."""
    contexts = []

    def note_console(message):
        if message.type == "error" and not message.text.startswith(HARMLESS):
            faults.append(message.text)

    def open_page(user=None, viewport=DESKTOP, **options):
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        contexts.append(context)
        if user:
            session = visit(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_console)
        page.on("response", lambda reply: reply.status >= 500 and faults.append(reply.url))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
