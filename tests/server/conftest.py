import jsonschema
import pytest


@pytest.fixture(scope="package")
def api(server):
    return server.user().get("openapi.json")


@pytest.fixture(scope="package")
def check(api):
    """Holds a value against a schema of the description, and allows no field that is not described."""
    closed = {
        name: {"additionalProperties": "properties" not in schema, **schema}
        for name, schema in api["components"]["schemas"].items()
    }
    return lambda value, schema: jsonschema.Draft202012Validator(
        {**schema, "components": {"schemas": closed}}
    ).validate(value)
