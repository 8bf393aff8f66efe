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


def inlined(schema: Any) -> Any:
    if isinstance(schema, dict):
        return {key: inlined(value) for key, value in resolve(schema).items()}
    return [inlined(item) for item in schema] if isinstance(schema, list) else schema


def validate(value: Any, schema: Any) -> None:
    for error in Draft202012Validator(inlined(schema)).iter_errors(value):
        raise AssertionError(f"{list(error.absolute_path)}: {error.message[-400:]}")


def parts(schema: Any) -> list[Any]:
    schema = resolve(schema)
    others = [other for key in ("allOf", "anyOf", "oneOf") for other in schema.get(key, [])]
    return [schema, *(part for other in others for part in parts(other))]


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
            for method, operation in item.items() if method != "parameters"}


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


def check_body(operation: Any, body: Any) -> None:
    validate(body, operation["requestBody"]["content"][JSON]["schema"])
