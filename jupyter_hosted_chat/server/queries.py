"""Query strings that several routes share."""

from typing import Annotated

from pydantic import Field, StringConstraints

from ..chat.fields import Fields, Id


class SearchQuery(Fields):
    q: Annotated[str, StringConstraints(max_length=500)] = ""


class ListQuery(SearchQuery):
    limit: int = Field(30, ge=1, le=1000)
    cursor: Annotated[str, StringConstraints(max_length=500)] | None = None


class PageQuery(Fields):
    limit: int = Field(100, ge=1, le=1000)
    before: Id | None = None
