"""Static files, compressed ahead and served from a folder that is named for their content.

Versioning the folder, where Django would version each file, leaves the relative imports between
JavaScript modules as they were written, and still lets a browser keep every file for good.
"""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from whitenoise.compress import Compressor  # type: ignore[import-untyped]

PACKAGES_WITH_FILES = ("django", "django-htmx", "drf-spectacular-sidecar", "fontpkg-titillium-web")
UNUSED = ["*.map", "redoc", "rest_framework"]


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(" ".join(map(version, PACKAGES_WITH_FILES)).encode())
    for path in sorted(folder.rglob("*.*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def collect() -> None:
    """Fill this release's folder. The last release's stays too, for pages that are still open."""
    target: Path = settings.COLLECTED_STATIC
    if target.is_dir():
        return
    draft = target.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    for old in sorted(target.parent.glob("*"), key=lambda path: path.stat().st_mtime)[:-1]:
        shutil.rmtree(old)
    compressor = Compressor(quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(UNUSED):
            if (copy := draft / (getattr(storage, "prefix", None) or "") / name).exists():
                continue
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), copy)
            if compressor.should_compress(name):
                compressor.compress(str(copy))
    draft.rename(target)
