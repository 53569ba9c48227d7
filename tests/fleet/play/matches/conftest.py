from itertools import count

import pytest

from fleet.play.matches import models


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Each test meets the same dice every time."""
    drawn = count(2**52)
    monkeypatch.setattr(models, "randbelow", lambda limit: next(drawn))
