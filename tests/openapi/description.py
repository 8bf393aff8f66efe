"""Validates requests and replies against proto/openapi.json."""
import json
import re
from typing import Any

from harness import ROOT, Reply
from jsonschema import Draft202012Validator  # type: ignore

DOCUMENT = json.loads((ROOT / "proto" / "openapi.json").read_text("utf-8"))
JSON = "application/json"


def resolve(node: Any) -> Any:
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].split("/")[2:]
    return resolve(DOCUMENT["components"][kind][name])


def subtypes(schema: Any) -> dict[str, Any]:
    mapping = schema.get("discriminator", {}).get("mapping", {})
    return {tag: {"$ref": target} for tag, target in mapping.items()}


def inlined(schema: Any, as_base: bool = False) -> Any:
    """Plain JSON Schema, which has no discriminators, so each becomes a choice of subtypes."""
    if isinstance(schema, list):
        return [inlined(item, as_base) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = resolve(schema)
    if subtypes(schema) and not as_base:
        field = schema["discriminator"]["propertyName"]
        return {**inlined(schema, True), "allOf": [
            {"if": {"properties": {field: {"const": tag}}}, "then": inlined(subtype)}
            for tag, subtype in subtypes(schema).items()]}
    return {key: inlined(value, key == "allOf") for key, value in schema.items()}


def validate(value: Any, schema: Any) -> None:
    for error in Draft202012Validator(inlined(schema)).iter_errors(value):
        raise AssertionError(f"{list(error.absolute_path)}: {error.message[-400:]}")


def parts(schema: Any, as_base: bool = False) -> list[Any]:
    schema = resolve(schema)
    others = [*schema.get("allOf", []), *([] if as_base else subtypes(schema).values())]
    return [schema, *(part for other in others for part in parts(other, True))]


def require_described(value: Any, schemas: list[Any]) -> None:
    """The document leaves replies open to new fields, but each of today's must be in it."""
    if not isinstance(value, (dict, list)):
        return
    found = [part for schema in schemas for part in parts(schema)]
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict):
                require_described(item, [part["items"] for part in found if "items" in part])
        return
    for key, member in value.items():
        inner = [part.get("properties", {}).get(key, part.get("additionalProperties"))
                 for part in found]
        if not any(inner):
            raise AssertionError(f"the field {key} is not described")
        if True not in inner:
            require_described(member, [schema for schema in inner if schema])


def validate_reply(value: Any, schema: Any) -> None:
    validate(value, schema)
    require_described(value, [schema])


def operations() -> dict[tuple[str, str], Any]:
    return {(method.upper(), path): operation for path, item in DOCUMENT["paths"].items()
            for method, operation in item.items()}


def operation_of(method: str, url: str) -> Any:
    """Where there is none, a stand-in with the errors that any request may meet."""
    path = re.sub(r"^/v1/maps/[^/]+", "/v1/maps/{name}", url.split("?")[0])
    unknown = {"responses": {"default": {"$ref": "#/components/responses/Refused"}}}
    return operations().get((method, path), unknown)


def check_reply(operation: Any, reply: Reply) -> None:
    responses = operation["responses"]
    response = resolve(responses.get(str(reply.status), responses["default"]))
    if "content" not in response:
        assert reply.body == b""
        return
    kind = reply.headers["content-type"].split(";")[0]
    assert kind in response["content"], f"{kind} is not described"
    validate_reply(reply.json if kind == JSON else reply.body.decode(),
                   response["content"][kind]["schema"])
    if reply.status >= 400:
        code = reply.json["error"]["code"]
        assert f"`{code}`" in response["description"], f"{code} is not described"


def as_described(value: Any) -> Any:
    """The server also takes null for any field, and {x, y} for a point. The document says so in
    words, and its schemas have the forms that this returns."""
    if isinstance(value, list):
        return [as_described(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"x", "y"} and isinstance(value["x"], (int, float)):
        return [value["x"], value["y"]]
    return {key: as_described(member) for key, member in value.items() if member is not None}


def check_body(operation: Any, body: Any) -> None:
    validate(as_described(body), operation["requestBody"]["content"][JSON]["schema"])
