"""docs/running.md and docs/architecture.md, against what they describe."""

import re

from livemines._cli.flags import flag_of
from livemines._settings import Settings
from tests.support.programs import ROOT

RUNNING = (ROOT / "docs/running.md").read_text()


def settings_table():
    rows = ["| Flag | Default | Meaning |", "|---|---|---|"]
    for name, field in Settings.model_fields.items():
        default = "none" if field.default in (None, ()) else f"`{field.default}`"
        shown = "your data directory" if field.default_factory else default
        rows.append(f"| `{flag_of(name)}` | {shown} | {field.description} |")
    return "\n".join(rows)


def test_the_table_holds_every_setting_with_its_default():
    assert re.search(r"\| Flag .*?(?=\n\n)", RUNNING, re.S)[0] == settings_table()


async def test_the_table_of_metrics_is_what_a_node_serves(node):
    served = re.findall(r"# TYPE (livemines_\w+)", (await node.get("/metrics"))[2].decode())
    listed = re.findall(r"^\| `(livemines_\w+)`", RUNNING, re.M)
    assert set(listed) == {name for name in served if not name.endswith("_created")}


def test_the_architecture_names_only_files_that_exist():
    named = re.findall(r"`([\w/]+\.(?:py|lua))`", (ROOT / "docs/architecture.md").read_text())
    folders = (ROOT / folder for folder in ("server", "shared", "scripts", "tests"))
    files = [path.as_posix() for folder in folders for path in folder.rglob("*")]
    assert named
    assert [name for name in named if not any(f.endswith(f"/{name}") for f in files)] == []
