import pytest


@pytest.fixture
def room(server):
    return server.room(kind="connections")
