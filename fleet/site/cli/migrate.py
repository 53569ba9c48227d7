import gc

import click

from fleet.hosting.children import leave_with_parent
from fleet.site.cli._site import current_site

OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's usual 700, a third of this short-lived command goes on looking for garbage."""

demo_option = click.option("--demo", is_flag=True, help="Add made-up players and campaigns.")


@click.command()
@demo_option
def command(demo: bool) -> None:
    """Create or upgrade the database and static files. `serve` does this for you."""
    leave_with_parent()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with current_site(refresh_stock=True):
        from fleet.campaigns.demo.season import install_demo
        from fleet.campaigns.demo.sector import install_demo_sector
        from fleet.clubs.demo import install_demo_club
        from fleet.hosting.assets import collect
        from fleet.hosting.upgrades import one_at_a_time

        with one_at_a_time():
            collect()
            if demo:
                install_demo()
                install_demo_sector()
                install_demo_club()
