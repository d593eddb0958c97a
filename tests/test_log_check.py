"""The suite's own guard: a fault in a shared node's log fails the test during which it came."""

import sys

import pytest

from tests.support.processes import run
from tests.support.programs import ROOT

TESTS = """
import pytest

@pytest.mark.parametrize("line", ["Traceback", "INFO", "The job ending g failed, and will", "fine"])
def test_logging(node, line):
    with node._log.open("a") as log:
        print(line, file=log)
"""


@pytest.mark.slow
async def test_only_the_tests_with_a_fault_fail(tmp_path):
    (file := tmp_path / "test_faults.py").write_text(TESTS)
    options = "-c", ROOT / "pyproject.toml", "-p", "tests.conftest", "-p", "no:cacheprovider"
    done = await run(sys.executable, "-m", "pytest", *options, "-q", "-rE", file, cwd=ROOT)
    blamed = [line for line in done.stdout.splitlines() if line.startswith("ERROR")]
    assert [line.partition("[")[2][:7] for line in blamed] == ["Traceba", "The job"], done.stdout
    assert done.returncode == 1
