import os

import pytest
import structlog
from hypothesis import HealthCheck, settings

from tests.live import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


# A developer's own settings file, or variables, must not reach a test.
for name in [name for name in os.environ if name.startswith("SAVAGE_BRIDGE_")]:
    del os.environ[name]
os.environ["SAVAGE_BRIDGE_CONFIG"] = os.devnull


@pytest.fixture(autouse=True)
def _plain_logs():
    """Reset the log, which a command that is run in this process points at a stream that ends with it."""
    yield
    structlog.reset_defaults()


@pytest.fixture
async def server(tmp_path):
    running = Server(tmp_path / "data")
    await running.start()
    yield running
    await running.stop()
