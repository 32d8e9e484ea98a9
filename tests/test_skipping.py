"""A run cannot pass by leaving tests out."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = """
import pytest

@pytest.fixture
def browser():
    pytest.skip("needs a download: Chromium")

def test_page(browser): pass
def test_program(): pytest.skip("LibreOffice is not installed")
def test_voice(): pytest.skip("needs a download: the voice")
def test_data(public_data): pass
"""


def test_only_outside_data_or_a_download_excuses_a_skip(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEREEL_TEST_DATA", str(tmp_path / "none"))
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_some.py").write_text(TESTS)
    (tmp_path / "test_whole.py").write_text("import pytest\npytest.importorskip('no_such_library')")
    command = [sys.executable, "-m", "pytest", "--continue-on-collection-errors", "-rfE"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    failed = re.findall(r"^(?:FAILED|ERROR) (\S+)", done.stdout, re.MULTILINE)
    assert sorted(failed) == ["test_some.py::test_page", "test_some.py::test_program", "test_whole.py"]
    assert done.returncode == 1 and "2 skipped" in done.stdout
