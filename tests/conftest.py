import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("chart_checks", "charts", "keys", "trees")

ROOT = Path(__file__).parent.parent
EXCUSES = ("needs outside data", "needs a download")
os.environ["TREEREEL_CACHE"] = "off"  # the user's is not ours to fill, and a hit would test nothing


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_unless_excused((yield), excusable="browser" not in getattr(item, "fixturenames", ()))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_unless_excused((yield), excusable=True)


def fail_unless_excused(report, excusable):
    """A skip would let a run pass on a machine that lacks a browser, or any other program."""
    if report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if not (excusable and reason.startswith(EXCUSES)):
            report.outcome = "failed"
            report.longrepr = f"{reason}\nA test may skip only if it {' or '.join(EXCUSES)}, and says so."
    return report


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets (California, penguins), which the repository does not hold."""
    folder = Path(os.environ.get("TREEREEL_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs outside data: point TREEREEL_TEST_DATA at a folder with the public data sets")
    return folder


@pytest.fixture(scope="session")
def browser():
    from browsers import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    from pages import Site

    return Site(tmp_path_factory.mktemp("site"))
