import os
import signal
from datetime import datetime

import pytest
from hypothesis import HealthCheck, settings

from stomachion import clock
from stomachion.web import create_app

os.environ.pop("STOMACHION_CONFIG", None)

# A shell's background jobs ignore Ctrl-C, and so would the commands that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(moment))


@pytest.fixture
def config_file(tmp_path):
    def write(text):
        path = tmp_path / "settings.toml"
        path.write_bytes(text.encode())
        return path

    return write
