"""A site that runs an earlier commit, with today's dependencies, to measure against."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.fleet.hosting.rig import ROOT, new_site

RELEASE = "2c57a78"


def unpack_release(folder):
    code, archive = folder / "code", folder / "code.zip"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, code)
    return code


@contextmanager
def released_site(*, postgres):
    """Its players are made up by its own copy of `crowd.py`, which fits its own modules."""
    with new_site(postgres=postgres) as site:
        code = unpack_release(site.folder)
        site.environment["PYTHONPATH"] = str(code)
        assert site.python("-c", "import fleet; print(fleet.__file__)").startswith(str(code))
        yield site
