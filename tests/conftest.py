import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets (California, penguins), which the repository does not hold."""
    folder = Path(os.environ.get("TREEREEL_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no public data sets: point TREEREEL_TEST_DATA at a folder with them")
    return folder
