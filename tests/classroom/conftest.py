import pytest

from lib import cli


@pytest.fixture(scope="session")
def classroom(tmp_path_factory):
    """Every lesson's editions, and every plan's."""
    folder = tmp_path_factory.mktemp("class room 수업")
    for plan in ([], *(["--plan", name] for name in ("50", "90", "workshop", "unit"))):
        cli.main(["teach", str(folder), *plan])
    return folder
