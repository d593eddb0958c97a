"""deploy/alerts.yml, under Prometheus's own tool."""

import json
import re
import shutil

import pytest

from tests.support.processes import output_of
from tests.support.programs import ROOT

RULES = ROOT / "deploy/alerts.yml"

# Each alert's metric, with a value that is fine and one that is not, an hour after 1970 began.
CASES = {
    "DatabaseDown": ("livemines_database_up", 1, 0),
    "DatabaseLagging": ("livemines_database_lag_seconds", 5, 600),
    "RedisNearlyFull": ("livemines_redis_memory_bytes", 500, 900),
    "RedisEvicts": ("livemines_redis_evicts", 0, 1),
    "QueueBehind": ("livemines_jobs_overdue", 3, 500),
    "JobsSetAside": ("livemines_jobs_set_aside", 0, 1),
    "BackupOld": ("livemines_last_backup_timestamp_seconds", -80_000, -100_000),
}


def case(failing):
    """A server at which only this is wrong. One of its Redis servers has no memory limit."""
    values = {
        metric: bad if name == failing else fine for name, (metric, fine, bad) in CASES.items()
    }
    values |= {
        "livemines_redis_memory_limit_bytes": 1000,
        'livemines_redis_memory_bytes{primary="b"}': 900,
        'livemines_redis_memory_limit_bytes{primary="b"}': 0,
    }
    firing = [{"labels": f'{{alertname="Livemines{failing}"}}', "value": 1}] if failing else []
    query = 'count by (alertname) (ALERTS{alertstate="firing"})'
    return {
        "interval": "1m",
        "input_series": [{"series": k, "values": f"{v}+0x60"} for k, v in values.items()],
        "promql_expr_test": [{"expr": query, "eval_time": "1h", "exp_samples": firing}],
    }


async def test_each_rule_fires_for_its_own_fault_alone(tmp_path):
    if not (promtool := shutil.which("promtool")):
        pytest.skip("promtool, which comes with Prometheus, is not installed")
    assert f"{len(CASES)} rules found" in await output_of(promtool, "check", "rules", RULES)
    tests = {"rule_files": [str(RULES)], "tests": [case(it) for it in (None, *CASES)]}
    (file := tmp_path / "tests.yml").write_text(json.dumps(tests))
    await output_of(promtool, "test", "rules", file)


def test_the_rules_use_only_metrics_that_the_manual_lists():
    listed = re.findall(r"^\| `(livemines_\w+)`", (ROOT / "docs/running.md").read_text(), re.M)
    used = set(re.findall(r"livemines_\w+", RULES.read_text()))
    assert used <= set(listed)
