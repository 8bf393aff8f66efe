"""Keeps proto/openapi.json in shapes that code generators take. nswag/ runs one of them."""
import unittest

from description import DOCUMENT, JSON, operations, parts, resolve


def nodes(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for member in value.values() if isinstance(value, dict) else value:
            yield from nodes(member)


def optional_fields(schema):
    """Each one's name and schema, at any depth."""
    for part in parts(schema):
        for name, field in part.get("properties", {}).items():
            if name not in part.get("required", []):
                yield name, resolve(field)
            yield from optional_fields(field)
        for key in ("items", "additionalProperties"):
            if isinstance(part.get(key), dict):
                yield from optional_fields(part[key])


class Shapes(unittest.TestCase):
    def test_there_are_no_unions(self):
        self.assertEqual([node for node in nodes(DOCUMENT) if {"oneOf", "anyOf"} & set(node)], [])

    def test_no_default_would_be_sent_where_it_does_not_apply(self):
        self.assertEqual([node for node in nodes(DOCUMENT)
                          if "default" in node and "200" not in node and "204" not in node], [])

    def test_an_optional_number_or_choice_can_be_left_unset(self):
        fields = [field for operation in operations().values() if "requestBody" in operation
                  for field in optional_fields(operation["requestBody"]["content"][JSON]["schema"])]
        self.assertIn("within", dict(fields))
        for name, schema in fields:
            self.assertNotIn(schema.get("type"), ("integer", "boolean"), name)
            self.assertIn(None, schema.get("enum", [None]), name)
