"""What all the Python tests share. CTest sets CUDALINT; run by hand, they take build/cudalint."""

import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("workspace")
from workspace import ROOT, Workspace  # noqa: E402

CTEST_SKIP_CODE = 77

os.environ.setdefault("CUDALINT", str(ROOT / "build/cudalint"))
os.environ.setdefault("CUDALINT_WORKER", str(Path(os.environ["CUDALINT"]).with_name("cudalint-worker")))


@pytest.fixture(scope="session")
def cudalint():
    return os.environ["CUDALINT"]


@pytest.fixture
def project(tmp_path):
    return Workspace(tmp_path)


def pytest_sessionfinish(session, exitstatus):
    """CTest shows a file as skipped, not as passed, when all its tests were skipped."""
    outcomes = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == 0 and "skipped" in outcomes and "passed" not in outcomes:
        session.exitstatus = CTEST_SKIP_CODE
