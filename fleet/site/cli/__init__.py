"""The `readyroom` command. Each public module here is one subcommand, and defines `command`.

Modules load on demand, so that the commands which need no database never start Django.
"""

import os
from importlib import import_module
from pkgutil import iter_modules

import click

from battles.engine.core.errors import BadInput


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            for problem in error.problems:
                click.echo(f"Error: {problem}", err=True)
            ctx.exit(2)


@click.group("readyroom", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="readyroom")
def main() -> None:
    """Fleets, battles, campaigns and ship cards for tabletop space-combat players."""


def start_django() -> None:
    """For the commands that need the site. Import models only after this."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fleet.site.settings")
    django.setup()
