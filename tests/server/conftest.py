import pytest

from tests.foundry_data import combats, scene
from tests.server.client import Client


@pytest.fixture
async def gm(server):
    """A paired tab, with Aldo beside an orc in his own turn."""
    client = await Client.pair(server)
    await client.events(scene(), combats())
    yield client
    await client.close()
