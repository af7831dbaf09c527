"""No reference is left in a schema, wherever it stands and whatever it points at."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jupyter_hosted_chat.tools.schema import plain, slim

CODE = {"type": "string", "pattern": "^[A-Z]+$"}
ONE = ["items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else"]
ONE += ["unevaluatedProperties", "additionalItems", "unevaluatedItems", "contentSchema"]
PLACES = [
    *(lambda schema, keyword=keyword: {keyword: schema} for keyword in ONE),
    *(lambda schema, keyword=keyword: {keyword: [schema, CODE]} for keyword in ("anyOf", "allOf", "prefixItems")),
    *(lambda s, k=k: {k: {"a": s}} for k in ("properties", "patternProperties", "dependentSchemas", "dependencies")),
]


def field_of(schema, **rest):
    return slim({"properties": {"it": schema}, "required": ["it"], **rest})["properties"]["it"]


@pytest.mark.parametrize("place", PLACES)
def test_a_reference_is_resolved_in_every_position(place):
    assert field_of(place({"$ref": "#/$defs/Code"}), **{"$defs": {"Code": CODE}}) == place(CODE)


@pytest.mark.parametrize(
    "reference", ["#/$defs/Either/anyOf/1", "#/$defs/a%20b~1c", "#code", "code.json", "code.json#"]
)
def test_a_reference_finds_its_target_by_any_path(reference):
    named = CODE | {"$anchor": "code", "$id": "code.json"}
    assert field_of({"$ref": reference}, **{"$defs": {"Either": {"anyOf": [{}, CODE]}, "a b/c": named}}) == CODE


def test_what_cannot_be_resolved_is_not_sent_and_data_is():
    schema = {"items": [{"$ref": "https://a.test/s"}], "x-also": {"$ref": "#/$defs/Code"}, "const": {"$ref": "data"}}
    assert field_of(schema) == {"items": {"anyOf": [{}]}, "const": {"$ref": "data"}}


def test_a_plain_schema_keeps_names_types_and_descriptions():
    fields = {
        "rows": {"anyOf": [{"type": "null"}, {"type": "array", "items": CODE}], "description": "Rows", "minItems": 1},
        "how": {"enum": ["a", "b"]},
    }
    assert plain(slim({"properties": fields, "required": ["rows"]})) == {
        "type": "object",
        "properties": {
            "rows": {"type": "array", "description": "Rows", "items": {"type": "string"}},
            "how": {"type": "string", "enum": ["a", "b"]},
        },
        "required": ["rows"],
    }


words = st.sampled_from([*ONE[:4], "anyOf", "required", "type", "object", "array", "enum", "x", "$ref", "#/x/0"])
values = st.recursive(st.none() | words, lambda v: st.lists(v, max_size=3) | st.dictionaries(words, v), max_leaves=12)


@given(values)
def test_any_schema_loses_its_references_and_has_a_plain_form(schema):
    slimmed = slim({"properties": {"it": schema}, "x": [schema]})
    assert '"$ref":' not in json.dumps(slimmed) or '"enum":' in json.dumps(slimmed)
    assert plain(plain(slimmed)) == plain(slimmed)
