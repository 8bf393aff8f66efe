"""The C# type of a field, and the code that reads, writes and checks it."""

from dataclasses import dataclass
from typing import Any

import names
from description import Description, Schema

INT_MAX = 2**31 - 1


@dataclass
class Type:
    name: str
    read: str  # an expression on `json`
    write: str = "json.Write(@)"
    initial: str | None = None  # for a reference type that is required
    check: str | None = None  # a call on `@`, the property, and `#`, the field's name


class Types:
    """Gives fields their types, and gathers the classes and enums that those need."""

    def __init__(self, description: Description) -> None:
        self.description = description
        self.classes: dict[str, Schema] = {}
        self.enums: dict[str, list[str]] = {}

    def of(self, owner: str, key: str, schema: Schema) -> Type:
        def named(table: dict[str, Any]) -> Any:
            return table.get(f"{owner}.{key}", table.get(key))

        schema = self.description.resolve(schema)
        kind = schema.get("type")
        if key == "queries":
            return self.list_of(owner, Type("Query", "", "Query.WriteInBatch(json, @)"), schema)
        if key == "results":
            return Type("List<QueryResult>", "ReadResults(json)",
                        "json.List(@, (json, item) => json.Write(item))", "new List<QueryResult>()")
        if key == "rows":  # its other form is MapSource.NumberRows
            return self.list_of(owner, Type("string", "json.String()"), schema)
        if "enum" in schema and named(names.ENUMS):
            return self.enum(named(names.ENUMS), schema)
        if kind == "string":
            return Type("string", "json.String()", initial='""')
        if kind == "boolean":
            return Type("bool", "json.Bool()")
        if kind == "integer":
            return integer(schema, f"{owner}.{key}" in names.LONG_FIELDS)
        if kind == "array" and schema.get("minItems", 0) == schema.get("maxItems"):
            name = named(names.TUPLES) or {2: "Point"}[schema["maxItems"]]
            return Type(name, f"json.Read{name}()")
        if kind == "array":
            return self.list_of(owner, self.of(owner, key, schema["items"]), schema)
        if isinstance(schema.get("additionalProperties"), dict):
            return dictionary(key == "kinds", self.of(owner, key, schema["additionalProperties"]))
        if kind == "object" or "allOf" in schema:
            name = named(names.CLASSES) or schema.get("ref") or owner + names.pascal(key)
            self.classes.setdefault(name, schema)
            return Type(name, f"Read(json, new {name}())", initial=f"new {name}()")
        if key == "equals":
            return Type("RuleValue", "RuleValue.Read(json)", "@.Write(json)")
        raise SystemExit(f"{owner}.{key} has no C# type yet; see {__file__}")

    def enum(self, name: str, schema: Schema) -> Type:
        known = self.enums.setdefault(name, [])
        known += [value for value in schema["enum"] if value and value not in known]
        choices = " or ".join(f"Tilepath.{name}.{names.pascal(v)}" for v in schema["enum"] if v)
        listed = ", ".join(filter(None, schema["enum"]))
        return Type(name, f"Choices.Read{name}(json)", "json.Write(Choices.Name(@))",
                    check=f'Refuse.Choice(@ is {choices}, #, "{listed}")')

    def list_of(self, owner: str, item: Type, schema: Schema) -> Type:
        kind = "List" if owner.endswith(names.REPLY_ENDINGS) else "IReadOnlyList"
        limits = f"{schema.get('minItems', 0)}, {schema.get('maxItems', 'int.MaxValue')}"
        check = f"Refuse.Length(@.Count, {limits}, #)"
        if item.name == "int" and item.check:
            check += "; " + item.check.replace("Outside", "EachOutside")
        return Type(f"{kind}<{item.name}>", item.read and f"json.List(json => {item.read})",
                    f"json.List(@, (json, item) => {item.write.replace('@', 'item')})",
                    f"new List<{item.name}>()", check)


def integer(schema: Schema, is_long: bool) -> Type:
    is_long = is_long or schema.get("format") == "int64" or schema.get("maximum", 0) > INT_MAX
    name = "long" if is_long else "int"
    limits = f"{schema.get('minimum', 'long.MinValue')}, {schema.get('maximum', 'long.MaxValue')}"
    return Type(name, f"json.{name.title()}()", check=f"Refuse.Outside(@, {limits}, #)")


def dictionary(has_integer_keys: bool, item: Type) -> Type:
    key, parse = ("string", "key")
    if has_integer_keys:
        key, parse = ("int", "int.Parse(key, CultureInfo.InvariantCulture)")
    return Type(f"IReadOnlyDictionary<{key}, {item.name}>",
                f"json.Dictionary(key => {parse}, json => {item.read})",
                f"json.Dictionary(@, (json, item) => {item.write.replace('@', 'item')})",
                f"new Dictionary<{key}, {item.name}>()")
