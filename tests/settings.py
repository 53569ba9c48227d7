"""The real settings, with a throwaway data folder and cheap password hashes."""

import atexit
import os
import shutil
import tempfile

os.environ["READYROOM_DATA"] = tempfile.mkdtemp(prefix="readyroom-test-")
atexit.register(shutil.rmtree, os.environ["READYROOM_DATA"], ignore_errors=True)

from fleet.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The tests of the rate limits turn them on.
RATE_SCALE = 0
# Otherwise each new test client would first list every static file of the site.
WHITENOISE_AUTOREFRESH = True
