import os
import signal

import click

from battles.child_process import calling
from fleet.hosting.children import leave_with_parent, stop_on_hangup
from fleet.site.cli._site import current_site

NICENESS = 10


@click.command()
def command() -> None:
    """Run one more worker for forecasts, rounds and deadlines."""
    leave_with_parent()
    calling.in_children = True
    with current_site():
        from fleet.hosting.worker import Worker

        worker = Worker()
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, worker.stop)
        stop_on_hangup()
        if hasattr(os, "nice"):
            os.nice(NICENESS)  # Pages come first.
        worker.run()
