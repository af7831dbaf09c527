"""Validate what users send."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from .errors import Invalid

Checked = TypeVar("Checked", bound=BaseModel)

NO_NUL = r"^[^\x00]*$"  # for text in a plain column, where PostgreSQL refuses it
LONGEST_NAME = 200

Id = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=NO_NUL)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME, pattern=NO_NUL)]
RootPath = Annotated[str, StringConstraints(max_length=1000, pattern=NO_NUL)]  # from Jupyter's root
Prose = Annotated[str, StringConstraints(max_length=100_000)]


class Fields(BaseModel):
    """Unknown fields are ignored, so that an object that was read can be sent back."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True, hide_input_in_errors=True)
    model_config["json_schema_serialization_defaults_required"] = True  # an answer has every field


def validated(model: type[Checked], value: object) -> Checked:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        problems = [
            f"`{'.'.join(map(str, problem['loc']))[:200]}`: " * bool(problem["loc"])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors(include_input=False, include_url=False)[:5]
        ]
        raise Invalid(f"{'; '.join(problems).rstrip('.')}.") from None


def is_shallow(value: object, levels: int) -> bool:
    """Whether its lists and objects nest no deeper than that."""
    level: list[Any] = [[value]]
    for _ in range(levels + 1):
        inner = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [item for item in inner if isinstance(item, dict | list)]):
            return True
    return False
