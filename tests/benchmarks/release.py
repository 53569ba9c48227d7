"""A site that runs an earlier commit, with today's dependencies, to measure against."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.fleet.hosting.rig import ROOT, new_site

RELEASE = "62a7488"
CROWD = "tests/benchmarks/crowd.py"


@contextmanager
def released_site(*, postgres):
    """It is given today's crowd, which it stores with its own code."""
    with new_site(postgres=postgres) as site:
        code, archive = site.folder / "code", site.folder / "code.zip"
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, code)
        shutil.copy(ROOT / CROWD, code / CROWD)
        site.environment["PYTHONPATH"] = str(code)
        assert site.python("-c", "import fleet; print(fleet.__file__)").startswith(str(code))
        yield site
