"""All requests and replies. Defining one in this package is what adds it to the protocol."""

from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import Annotated, Any

from pydantic import Field

from . import __path__
from .base import Reply, Request

_NOT_SUBJECTS = ("messages", "parse", "schema")

for _module in iter_modules(__path__):
    if _module.name not in _NOT_SUBJECTS:
        import_module(f".{_module.name}", __package__)

# Sorted, so that the schema does not depend on the order of imports.
REQUESTS = sorted(Request.__subclasses__(), key=lambda kind: kind.__name__)
REPLIES = sorted(Reply.__subclasses__(), key=lambda kind: kind.__name__)

AnyRequest: Any = Annotated[reduce(or_, REQUESTS), Field(discriminator="type")]
