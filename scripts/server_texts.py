"""Write the English of every `Text` in the server to the page's catalogue, or --check it."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

_ROOT = Path(__file__).parent.parent
_CATALOGUE = _ROOT / "client_web/locales/en/server.json"


def _calls() -> Iterator[tuple[str, ast.Call]]:
    for file in sorted([*_ROOT.glob("server/**/*.py"), *_ROOT.glob("shared/**/*.py")]):
        if "Text(" in (source := file.read_text()):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text":
                    yield f"{file.relative_to(_ROOT)}:{node.lineno}", node


def _entry(call: ast.Call) -> tuple[str, str | dict[str, str]]:
    try:
        key, english = map(ast.literal_eval, call.args)
    except ValueError:
        raise ValueError("the key and the English must be literals") from None
    plural = not isinstance(english, str)
    parts = [
        part for form in (english if plural else [english]) for part in Formatter().parse(form)
    ]
    if any(spec or conversion for _, _, spec, conversion in parts):
        raise ValueError("the page knows only {name}, with no format after it")
    used = {name for _, name, _, _ in parts if name} | ({"count"} if plural else set())
    given = {keyword.arg for keyword in call.keywords}
    if None not in given and used != given:
        raise ValueError(f"the English needs {sorted(used)}, and other parameters are given")
    return key, dict(zip(("one", "other"), english, strict=True)) if plural else english


def _catalogue() -> str:
    entries: dict[str, str | dict[str, str]] = {}
    for place, call in _calls():
        try:
            key, entry = _entry(call)
        except ValueError as error:
            sys.exit(f"{place}: {error}.")
        if entries.setdefault(key, entry) != entry:
            sys.exit(f"{place}: {key} has other English elsewhere.")
    return json.dumps(dict(sorted(entries.items())), indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        _CATALOGUE.write_text(_catalogue())
    elif _CATALOGUE.read_text() != _catalogue():
        sys.exit(f"{_CATALOGUE.name} is out of date: run `npm run types`.")
