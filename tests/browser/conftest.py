"""A real browser against a live server. Any script error or blocked resource fails the test."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 860}
# Statuses are checked apart, and htmx logs an error whenever a newer preview replaces an older.
HARMLESS = ("Failed to load resource", "htmx:afterRequest", "htmx:sendAbort")
# An action that waited in vain, or an `expect` that did.
TIMED_OUT = r"^TimeoutError|with timeout \d+ms"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# With no graphics card, imitating one costs more than plain drawing.
PLAIN = ["--disable-gpu", "--disable-software-rasterizer"]
# No one sees the toolbar, and every page comes from one site, so one process can draw them all.
BARE = ["--kiosk", "--disable-site-isolation-trials"]
# Each new window would load pages of its own for the address bar, at a second of processor time.
# This list takes the place of Playwright's, so from PaintHolding on it repeats what matters there.
UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIReloadButton InitialWebUI
    PreloadTopChromeWebUI RenderDocument SpareRendererForSitePerProcess
    PaintHolding AvoidUnnecessaryBeforeUnloadCheckSync HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable DestroyProfileOnBrowserClose LensOverlay MediaRouter
    OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
"""
FLAGS = [*QUIET, *PLAIN, *BARE, f"--disable-features={','.join(UNWANTED.split())}"]


def pytest_collection_modifyitems(items):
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


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="package")
def browser():
    if not (chromium := find_chromium()):
        notice = "Browser tests need chromium on the PATH, and it is not there."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(notice)
    expect.set_options(timeout=20_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django mistakes the event loop that Playwright keeps in this thread for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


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
