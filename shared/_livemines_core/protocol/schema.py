"""The protocol as JSON Schema: `python -m _livemines_core.protocol.schema`."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from .base import Part
from .messages import REPLIES, AnyRequest


class _AsOnTheWire(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        if issubclass(schema["cls"], Part):
            # A reply leaves out its empty fields, and always holds the others.
            described["required"] = []
            for name, field in described["properties"].items():
                if field.pop("default", ...) is None:
                    kinds = [kind for kind in field.pop("anyOf") if kind != {"type": "null"}]
                    field.update(kinds[0] if len(kinds) == 1 else {"anyOf": kinds})
                else:
                    described["required"].append(name)
        return described


def protocol_schema() -> dict[str, Any]:
    adapters: dict[str, TypeAdapter[Any]] = {kind.__name__: TypeAdapter(kind) for kind in REPLIES}
    adapters["Request"] = TypeAdapter(AnyRequest)
    roots, shared = TypeAdapter.json_schemas(
        [(name, "validation", adapter) for name, adapter in adapters.items()],
        schema_generator=_AsOnTheWire,
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Message",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/Reply"}],
        "$defs": {
            "Request": {"oneOf": roots["Request", "validation"]["oneOf"]},
            "Reply": {"oneOf": [roots[kind.__name__, "validation"] for kind in REPLIES]},
            **shared["$defs"],
        },
    }


if __name__ == "__main__":
    print(json.dumps(protocol_schema(), indent=1, ensure_ascii=False))
