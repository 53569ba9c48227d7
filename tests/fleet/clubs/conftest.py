import pytest

from tests.fleet.clubs.society import found, season_in


@pytest.fixture
def club(organiser, owner, fellow):
    return found(organiser, owner, fellow, time_zone="Europe/London")


@pytest.fixture
def ladder(club, organiser, owner, fellow):
    return season_in(club, organiser, owner, fellow)
