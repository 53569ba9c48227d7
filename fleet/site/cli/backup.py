from pathlib import Path

import click

from fleet.site.cli._site import database_name, note, remember_database, site_as_it_is


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
def command(path: Path) -> None:
    """Save the database and uploads. The site can go on running."""
    with site_as_it_is():
        from fleet.hosting.backups.saving import back_up

        manifest = back_up(path)
        remember_database()
    for name in manifest.missing_uploads:
        note(f"Warning: the upload {name} is missing from storage, so it is not in the backup.")
    note(f"Saved {manifest.summary} to {path}, from {database_name()}")
