"""Starts the system's own Chromium and Firefox, so that neither contacts anything but the site."""

import os
import shutil

import pytest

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
CHROMIUM_FLAGS = [*QUIET, *PLAIN, *BARE, f"--disable-features={','.join(UNWANTED.split())}"]

# Playwright turns off updates, telemetry and safe browsing. These are the rest.
FIREFOX_PREFERENCES = {
    # No name is looked up, so the site is the only thing within reach.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # As in Playwright's Chromium, Back loads a page again. It would not notice a page thawing.
    "browser.sessionhistory.max_total_viewers": 0,
    # Spare processes would cost more to start than they save.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}
# Without this, a released Firefox ignores `services.settings.server`.
FIREFOX_ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}


def installed(*names):
    """Find a browser by any of its names. Its absence skips the test, but fails it in CI."""
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        notice = f"This test needs {names[0]} on the PATH, and it is not there."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(notice)
    return program


def launch_chromium(playwright):
    program = installed("chromium", "chromium-browser", "google-chrome", "chrome")
    return playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


def launch_firefox(playwright):
    """This channel speaks WebDriver BiDi, so it needs no Firefox that was built for Playwright."""
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=installed("firefox-esr", "firefox"),
        firefox_user_prefs=FIREFOX_PREFERENCES,
        env=os.environ | FIREFOX_ENVIRONMENT,
    )
