import pytest

from tests.rig import Rig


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
