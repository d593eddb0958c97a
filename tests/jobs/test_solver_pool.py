import asyncio
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from importlib import import_module
from pathlib import Path

import psutil
import pytest

from _livemines_core.coach.no_guess import check_density, deal_no_guess
from _livemines_core.levels import LEVELS, Size
from _livemines_core.refusal import Refusal
from livemines._jobs import solver_pool
from livemines._jobs.solver_pool import Solvers
from livemines._replays.reading import read_in_worker
from tests.support.processes import has_ended, until


@pytest.fixture
def start_analysis(cleanup):
    def start(workers=1, timeout=60, queue=4):
        cleanup((analysis := Solvers(workers, timeout, queue)).close)
        return analysis

    return start


async def test_a_refusal_keeps_its_worker_and_a_crash_replaces_it(start_analysis):
    analysis = start_analysis()
    first = await analysis.dealing.run(os.getpid)
    with pytest.raises(Refusal, match="too dense") as refusal:
        await analysis.dealing.run(check_density, Size(9, 9, 60))
    assert refusal.value.code == "bad_message"
    assert await analysis.dealing.run(os.getpid) == first != os.getpid()
    for failing in ((int, "x"), (os.abort,)):
        with pytest.raises(Refusal, match="crashed"):
            await analysis.dealing.run(*failing)
    assert await analysis.dealing.run(os.getpid) != first


async def test_a_slow_worker_is_killed_and_replaced(start_analysis):
    analysis = start_analysis(timeout=0.2)
    first = await analysis.dealing.run(os.getpid)
    with pytest.raises(Refusal, match=r"within 0\.2 s"):
        await analysis.dealing.run(sum, range(10**15))
    assert not psutil.pid_exists(first)
    assert await analysis.dealing.run(abs, -1) == 1


async def test_a_worker_that_gets_no_cpu_is_busy_and_carries_on(start_analysis, monkeypatch):
    pool = start_analysis(timeout=0.5).coaching
    worker = psutil.Process(await pool.run(os.getpid))
    worker.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(solver_pool, "_PATIENCE_SECONDS", 0)
        with pytest.raises(Refusal, match="busy") as refusal:
            await pool.run(abs, -1)
    assert refusal.value.retry_ms
    worker.resume()
    await until(lambda: not pool._jobs, "the job to be done")
    assert await pool.run(os.getpid) == worker.pid


async def test_a_cold_workers_imports_take_none_of_a_jobs_time(
    start_analysis, tmp_path, monkeypatch
):
    (tmp_path / "slow_to_import.py").write_text(
        f"import os, time\nbegan = time.process_time()\n"
        f"while os.getpid() != {os.getpid()} and time.process_time() < began + 0.3: pass\n"
        "def answer(): return 42\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pool = start_analysis(timeout=0.2).dealing
    assert await pool.run(import_module("slow_to_import").answer) == 42


async def test_a_file_that_runs_out_of_time_is_not_called_damaged(start_analysis):
    files = start_analysis(timeout=0.2).files
    with pytest.raises(Refusal, match="Try again") as refusal:
        await read_in_worker(files, partial(re.fullmatch, rb"(.*)*!"), b"*rmv" * 20)
    assert refusal.value.code == "unavailable"


async def test_full_pools_refuse_and_do_not_hold_up_a_deal(start_analysis):
    analysis = start_analysis(queue=1)
    pools = analysis.coaching, analysis.background
    stuck = [asyncio.create_task(pool.run(time.sleep, 600)) for pool in pools * 2]
    assert await analysis.dealing.run(deal_no_guess, LEVELS["beginner"], 0, 0)
    for pool in pools:
        with pytest.raises(Refusal, match="busy") as refusal:
            await pool.run(abs, 1)
        assert refusal.value.retry_ms
    await analysis.close()
    for job in stuck:
        with pytest.raises(Refusal, match="stopping"):
            await job


async def test_a_caller_that_gives_up_leaves_no_answer_for_the_next(start_analysis):
    analysis = start_analysis()
    await analysis.dealing.run(abs, 0)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(analysis.dealing.run(time.sleep, 0.2), 0.01)
    assert await analysis.dealing.run(abs, -2) == 2


async def test_no_two_workers_deal_the_same_board(start_analysis):
    pools = start_analysis(), start_analysis()
    one, other = await asyncio.gather(
        *(p.dealing.run(deal_no_guess, LEVELS["expert"], 4, 4) for p in pools)
    )
    assert one != other


PARENT = """
import asyncio, os
from livemines._jobs.solver_pool import Solvers

async def main():
    analysis = Solvers(1, 600, 1)
    print(await analysis.dealing.run(os.getpid), flush=True)
    await analysis.dealing.run(sum, range(10**15))

asyncio.run(main())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it dies at its time limit")
async def test_a_worker_stuck_in_native_code_dies_with_its_parent():
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", PARENT, stdout=subprocess.PIPE
    )
    try:
        worker = psutil.Process(int(await parent.stdout.readline()))
        idle = worker.cpu_times().user
        await until(lambda: worker.cpu_times().user > idle + 0.05, "the worker to be busy")
    finally:
        parent.send_signal(signal.SIGKILL)
        await parent.wait()

    await until(lambda: has_ended(worker), "the worker to die")


async def test_a_worker_gives_way_to_the_node(start_analysis):
    worker = await start_analysis().coaching.run(os.getpid)
    assert psutil.Process(worker).nice() > psutil.Process().nice()
    if (group := Path(f"/proc/{worker}/autogroup")).exists():
        assert (await asyncio.to_thread(group.read_text)).split()[-2:] == ["nice", "5"]
