"""How long `serve --demo` takes to show its first page, beside the last release."""

import time
from operator import itemgetter

from tests.benchmarks.release import RELEASE, released_site
from tests.benchmarks.report import figure, heading
from tests.fleet.hosting.rig import POSTGRES, new_site


def start(site):
    """Seconds by the clock and of the processor, until the demo's page has been shown."""
    begun = time.perf_counter()
    server = site.serve("--demo")
    site.client().get("/campaigns/demoseason01/").raise_for_status()
    waited = time.perf_counter() - begun
    # The worker is left out, since no page waits for it.
    used = sum(sum(each.cpu_times()[:4]) for each in (server, *site.children("web")))
    server.terminate()
    server.wait()
    return waited, used


def two_starts(site):
    """The first start, and the best of three restarts."""
    # As `pip install` does, so that neither release is timed compiling itself.
    site.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    code = site.environment["PYTHONPATH"]
    site.python("-m", "compileall", "-q", f"{code}/fleet", f"{code}/battles")
    return start(site), min((start(site) for _ in range(3)), key=itemgetter(1))


def main():
    heading(f"Starting with --demo, beside {RELEASE}")
    with released_site(postgres=bool(POSTGRES)) as released, new_site() as today:
        starts = two_starts(released), two_starts(today)
    for name, most, then, now in zip(("First start", "Restart"), (0.5, 1), *starts, strict=True):
        for clock, old, new in zip(("by the clock", "processor"), then, now, strict=True):
            figure(
                f"{name}, {clock}: {new:.1f} s against {old:.1f} s", new / old, "×", at_most=most
            )


if __name__ == "__main__":
    main()
