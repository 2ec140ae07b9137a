import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.helpers import run_cacho
from tests.rig import Rig

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads this machine's settings or locale, or writes to its journal."""
    monkeypatch.setenv("CACHO_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr("device.service.settings.SERVICE_SETTINGS", tmp_path / "none.toml")
    monkeypatch.setattr("device.panel.panel.on_a_pi", lambda: False)


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("CACHO_SAMPLES") or Path(__file__).parents[2] / "shared")
    if not (folder / "photos" / "labels.jsonl").exists():
        pytest.skip(f"the real photos and clips are not part of the project, and are not in {folder}")
    return folder


@pytest.fixture
def cacho(capsys):
    """Runs the command in this process."""
    return lambda *args: run_cacho(capsys, *args)


@pytest.fixture
def rig_with(tmp_path):
    rigs = []

    def make(*args, **kwargs):
        if rigs:
            rigs.pop().close()
        rigs.append(Rig(tmp_path / "data", *args, **kwargs))
        return rigs[0]

    yield make
    for rig in rigs:
        rig.close()


@pytest.fixture
def rig(rig_with):
    return rig_with()
