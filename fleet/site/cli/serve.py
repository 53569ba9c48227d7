import os
import signal
import sys
from contextlib import suppress
from functools import partial

import click

from fleet.hosting import addresses, environment
from fleet.hosting.children import Workers, start_child, stop_on_hangup
from fleet.hosting.server import serve_pages, when_listening
from fleet.site.cli._site import note
from fleet.site.cli.migrate import demo_option

READYROOM = ["-m", "fleet.site.cli"]


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000)
@demo_option
@click.option("--web", type=click.IntRange(1, 64), default=2, help="Processes that serve pages.")
@click.option("--workers", type=click.IntRange(0, 64), default=1, help="Processes that run tasks.")
def command(host: str, port: int, demo: bool, web: int, workers: int) -> None:
    """Migrate, then run the web server and a worker until Ctrl-C or SIGTERM."""
    if sys.platform == "win32" and web > 1:
        note("On Windows one process serves the pages, whatever --web says.")
    address = addresses.resolve(host)
    addresses.require_free(address, port)
    network = [addresses.as_host(found) for found in addresses.network_addresses(address)]
    names = [addresses.as_host(host), *network, *(addresses.own_names() if network else [])]
    os.environ["READYROOM_HOSTS"] = ",".join([environment.text("READYROOM_HOSTS"), *names])
    reached_at = network[0] if network else _own_host(address)
    os.environ[environment.SERVED_AT] = f"http://{reached_at}:{port}"

    # Granian brings its own handler. Until then, SIGTERM must still stop the children.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    stop_on_hangup()
    _migrate(demo)
    os.environ[environment.SERVING] = "1"
    addresses.require_free(address, port)
    with Workers([*READYROOM, "worker"], workers):
        when_listening(address, port, partial(_announce, address, port, network))
        serve_pages("fleet.site.asgi", address, port, web)
    with suppress(OSError):  # The terminal may have closed.
        note("Ready Room has stopped.")


def _migrate(demo: bool) -> None:
    note(f"Preparing the site. Its data folder is {environment.data_folder()}")
    with start_child([*READYROOM, "migrate", *(["--demo"] if demo else [])]) as child:
        try:
            if status := child.wait():
                sys.exit(max(status, 1))
        finally:
            child.terminate()


def _own_host(address: str) -> str:
    return addresses.as_host(addresses.LOOPBACK.get(address, address))


def _announce(address: str, port: int, network: list[str]) -> None:
    note(f"Ready Room is running at http://{_own_host(address)}:{port}/  (Ctrl-C stops it)")
    if environment.mail_server() and not environment.site_url():
        origin = environment.text(environment.SERVED_AT)
        note(f"Links in mail lead to {origin}/. Set READYROOM_URL if players use another address.")
    if public := environment.site_url():
        note(f"Its public address is {public}/")
    elif network:
        import segno

        links = [f"http://{name}:{port}/" for name in network]
        note(f"On this network, open {' or '.join(links)}")
        segno.make_qr(links[0]).terminal(sys.stderr, compact=True, border=2)
    elif address in addresses.LOOPBACK:
        note("This machine is on no network. Join one and start again, for others to reach it.")
