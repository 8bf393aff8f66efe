"""Reads openapi.json into flat objects, whichever way it composes them."""

from typing import Any

Schema = dict[str, Any]


class Description:
    def __init__(self, document: Schema) -> None:
        self.document = document

    def resolve(self, schema: Schema) -> Schema:
        """Follows references. The result has one `type`, and the last reference's name as `ref`."""
        if "$ref" in schema:
            target = self.document
            for step in schema["$ref"].split("/")[1:]:
                target = target[step]
            beside = {key: value for key, value in schema.items() if key != "$ref"}
            return {"ref": step, **self.resolve(target), **beside}
        if isinstance(schema.get("type"), list):
            types = [name for name in schema["type"] if name != "null"]
            return {**schema, "type": types[0] if len(types) == 1 else None}
        return schema

    def named(self, name: str) -> Schema:
        return self.resolve({"$ref": f"#/components/schemas/{name}"})

    def flatten(self, schema: Schema, with_variants: bool = True) -> Schema:
        """One object with the fields of every part. Those of a union's variants are optional."""
        schema = self.resolve(schema)
        flat: Schema = {**schema, "properties": {}, "required": list(schema.get("required", []))}
        parts = [self.flatten(part, False) for part in schema.get("allOf", [])]
        variants = schema.get("oneOf", []) + schema.get("anyOf", [])
        if with_variants:
            mapping = schema.get("discriminator", {}).get("mapping", {})
            variants += [{"$ref": target} for target in mapping.values()]
        for part in parts:
            flat["required"] += part["required"]
            flat["description"] = flat.get("description") or part.get("description")
        for part in [schema] + parts + [self.flatten(variant, False) for variant in variants]:
            for key, field in part.get("properties", {}).items():
                flat["properties"][key] = widest(flat["properties"].get(key), self.resolve(field))
        return flat

    def request(self, method: str, path: str) -> Schema:
        return self.body(self.document["paths"][path][method]["requestBody"])

    def reply(self, method: str, path: str) -> Schema:
        return self.body(self.document["paths"][path][method]["responses"]["200"])

    def body(self, holder: Schema) -> Schema:
        return self.resolve(self.resolve(holder)["content"]["application/json"]["schema"])

    def parameters(self, method: str, path: str) -> Schema:
        """A route's query string, as if it were an object."""
        given = map(self.resolve, self.document["paths"][path][method]["parameters"])
        fields = [field for field in given if field["in"] == "query" and field["name"] != "_"]
        return {
            "description": f"The parameters of `{method.upper()} {path}`.",
            "required": [field["name"] for field in fields if field.get("required")],
            "properties": {
                field["name"]: {**field["schema"], "description": field.get("description")}
                for field in fields
            },
        }


def widest(known: Schema | None, field: Schema) -> Schema:
    """A field that several variants have takes the values of any."""
    merged = {**field, **(known or {})}
    for bound, choose in (("minimum", min), ("maximum", max)):
        if bound in field:
            merged[bound] = choose(merged[bound], field[bound])
    return merged
