"""JSON schemas that small models and strict servers can both read."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

Schema = dict[str, Any]

_HOLD_ONE = ("items", "additionalProperties", "propertyNames", "not")
_HOLD_A_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
_HOLD_BY_NAME = ("properties", "patternProperties")
_DROPPED = ("$defs", "title", "discriminator")


class Untitled(GenerateJsonSchema):
    """A title only repeats its field's name."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


class OfResults(Untitled):
    """JSON has no NaN or infinity, so any float of a result may be written as null."""

    def float_schema(self, schema: Any) -> Schema:
        return super().float_schema(schema) | {"type": ["number", "null"]}


def flattened(schema: Schema) -> Schema:
    """The schema with no references, and with "may be null" left to "may be left out"."""
    return _inlined(schema, schema.get("$defs", {}), ())


def _inlined(schema: Schema, definitions: Schema, inside: tuple[str, ...]) -> Schema:
    schema = {key: value for key, value in schema.items() if key not in _DROPPED}
    if reference := schema.pop("$ref", None):
        name = reference.rpartition("/")[2]
        if name in inside:  # A type that holds itself is described only once.
            return {"type": definitions[name].get("type", "object"), **schema}
        return _inlined(definitions[name] | schema, definitions, (*inside, name))

    def inline(part: Schema | bool) -> Any:
        return part if isinstance(part, bool) else _inlined(part, definitions, inside)

    for key, held in schema.items():
        if key in _HOLD_ONE:
            schema[key] = inline(held)
        elif key in _HOLD_A_LIST:
            schema[key] = [inline(part) for part in held]
        elif key in _HOLD_BY_NAME:
            schema[key] = {name: inline(part) for name, part in held.items()}
    return _without_null(schema) if schema.get("default", ...) is None else schema


def _without_null(schema: Schema) -> Schema:
    del schema["default"]
    choices = [choice for choice in schema.pop("anyOf", []) if choice != {"type": "null"}]
    if len(choices) > 1:
        return {"anyOf": choices, **schema}
    return (choices[0] if choices else {}) | schema


def in_words(schema: Schema) -> str:
    """What a value must be, for a reader.

    >>> in_words({"type": "integer", "minimum": 1, "maximum": 10})
    'whole number, at least 1, at most 10'
    """
    if "enum" in schema or "const" in schema:
        return "one of: " + ", ".join(map(str, schema.get("enum") or [schema["const"]]))
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(dict.fromkeys(map(in_words, choices)))
    types = schema.get("type", "")
    kind = _KINDS.get(types if isinstance(types, str) else types[0], "any value")
    if kind == "list" and schema.get("items"):
        kind = f"list of {in_words(schema['items'])}"
    elif kind == "object" and "properties" in schema:
        kind = f"object with {', '.join(schema['properties'])}"
    elif "format" in schema:
        kind = schema["format"].replace("-", " ")
    bounds = [phrase.format(schema[key]) for key, phrase in _BOUNDS.items() if key in schema]
    return ", ".join([kind, *bounds])


_KINDS = {
    "string": "text",
    "integer": "whole number",
    "number": "number",
    "boolean": "true or false",
    "array": "list",
    "object": "object",
    "null": "null",
}
_BOUNDS = {
    "minimum": "at least {}",
    "exclusiveMinimum": "above {}",
    "maximum": "at most {}",
    "exclusiveMaximum": "below {}",
    "maxItems": "at most {} items",
}
