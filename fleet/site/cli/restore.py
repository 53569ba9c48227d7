from pathlib import Path

import click

from fleet.site.cli._site import database_name, note, remember_database, site_as_it_is


@click.command()
@click.argument(
    "path", type=click.Path(exists=True, dir_okay=False, path_type=Path), metavar="FILE"
)
@click.option("--force", is_flag=True, help="Replace the data that the site already has.")
def command(path: Path, force: bool) -> None:
    """Restore the database and uploads from a backup, to SQLite or PostgreSQL."""
    with site_as_it_is():
        from fleet.hosting.backups.restoring import restore

        manifest, kept = restore(path, overwrite=force)
        remember_database()
    made = f"{manifest.created:%Y-%m-%d %H:%M} UTC"
    note(f"Restored {manifest.summary}, as of {made}, to {database_name()}")
    if kept:
        note(f"What was there before is kept as {kept}")
