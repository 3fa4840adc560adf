import pytest
from hypothesis import HealthCheck, settings

from tests.live import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
async def server(tmp_path):
    running = Server(tmp_path / "data")
    await running.start()
    yield running
    await running.stop()
