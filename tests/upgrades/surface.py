"""What outside programs can rely on, as names with a list of traits each.

To record a release, run this with that release's packages on the path:

    python tests/upgrades/surface.py docs/protocol.schema.json > tests/upgrades/surface-N.txt
"""

import argparse
import dataclasses
import inspect
import json
import sys
from pathlib import Path

from livemines import client
from livemines._cli.main import parser_for

LOWER_BOUNDS = "minimum", "exclusiveMinimum", "minLength", "minItems"
UPPER_BOUNDS = "maximum", "exclusiveMaximum", "maxLength", "maxItems"


def messages(schema):
    """Every field at every depth, such as `reply:game.result.bbbv`."""
    found = {}

    def resolved(node):
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else {}

    def walk(path, node, within=()):
        traits = found.setdefault(path, [])
        if "$ref" in node and node["$ref"] not in within:
            walk(path, resolved(node), (*within, node["$ref"]))
        for option in node.get("anyOf", []) + node.get("oneOf", []):
            walk(path, option, within)
        traits += [node["type"]] if "type" in node else []
        traits += [f"={it}" for it in node.get("enum", [node["const"]] if "const" in node else [])]
        traits += [f"{it}={node[it]}" for it in LOWER_BOUNDS + UPPER_BOUNDS if it in node]
        if node.get("default") is not None:
            traits.append(f"default={node['default']}")
        for name, field in node.get("properties", {}).items():
            if name not in ("type", "ref") or "." in path:
                walk(f"{path}.{name}", field, within)
                found[f"{path}.{name}"] += ["required"] * (name in node.get("required", ()))
        for index, item in enumerate(node.get("prefixItems", ())):
            walk(f"{path}[{index}]", item, within)
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                walk(f"{path}[]", node[key], within)

    for side in ("Request", "Reply"):
        union = schema["$defs"][side]
        for model in map(resolved, union.get("oneOf") or union["anyOf"]):
            walk(f"{side.lower()}:{model['properties']['type']['const']}", model)
    return found


def commands():
    """Every command and flag, such as `livemines/bot/--pace`."""

    def walk(path, parser):
        yield path, []
        for action in parser._actions:
            if isinstance(action, argparse._SubParsersAction):
                for name, command in action.choices.items():
                    yield from walk(f"{path}/{name}", command)
            elif action.dest != "help":
                traits = [f"={it}" for it in action.choices or ()] + ["required"] * action.required
                for name in action.option_strings or [action.dest]:
                    yield f"{path}/{name}", traits

    return dict(walk("livemines", parser_for()))


def client_names():
    """Every public name of `livemines.client`, with its parameters and their places."""

    def parameters(member):
        listed = inspect.signature(member).parameters.values() if inspect.isfunction(member) else ()
        return [
            it.name if it.kind in (it.KEYWORD_ONLY, it.VAR_KEYWORD) else f"{place}={it.name}"
            for place, it in enumerate(listed)
        ]

    found = {}
    for name in client.__all__:
        found[f"client.{name}"] = parameters(public := getattr(client, name))
        fields = dataclasses.fields(public) if dataclasses.is_dataclass(public) else ()
        for member in [*vars(public), *(field.name for field in fields)]:
            if not member.startswith("_"):
                found[f"client.{name}.{member}"] = parameters(getattr(public, member, None))
    return found


def surface(schema_file):
    return messages(json.loads(schema_file.read_text())) | commands() | client_names()


if __name__ == "__main__":
    for name, traits in surface(Path(sys.argv[1])).items():
        print(name, *traits)
