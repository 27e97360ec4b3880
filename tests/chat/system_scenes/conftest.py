import pytest

from tests.chat.system_scenes.member import Member
from tests.standins.club import running_club


@pytest.fixture(scope="package")
def club(with_places, tmp_path_factory):
    with running_club(tmp_path_factory.mktemp("club"), with_places) as server:
        yield server


@pytest.fixture
def provider(club):
    club.provider.reset()
    return club.provider


@pytest.fixture
def member(club):
    return Member(club)
