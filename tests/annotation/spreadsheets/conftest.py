import pytest

from tests.annotation.spreadsheets.desk import Desk
from tests.factories import make_campaign


@pytest.fixture
def desk(project, volunteer):
    return Desk(volunteer, make_campaign(project, texts=5))
