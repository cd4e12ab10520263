"""The protocol as JSON Schema. `python -m samedeal.protocol.schema` prints it."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from samedeal.protocol.base import Reply, Request
from samedeal.protocol.wire import message_types


def json_schema() -> dict[str, Any]:
    requests, replies = message_types(Request).values(), message_types(Reply).values()
    _, schema = models_json_schema([(model, "validation") for model in (*requests, *replies)], title="Samedeal")
    definitions = schema["$defs"]
    for union, models in ("ClientMessage", requests), ("ServerMessage", replies):
        definitions[union] = {"oneOf": [{"$ref": f"#/$defs/{model.__name__}"} for model in models]}
        for model in models:
            definitions[model.__name__].setdefault("required", []).insert(0, "type")
    return schema | {"anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}]}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
