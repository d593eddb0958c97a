"""Settings from flags and from the environment."""

import argparse
import os
import sys
from difflib import get_close_matches
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from .._failure import CommandFailed
from .._settings import Settings

Model = TypeVar("Model", bound=BaseModel)
_METAVARS = {"redis_url": "URL", "data_dir": "DIR", "host": "HOST", "rate_limits": "on|off"}
_METAVARS |= {"log_level": "LEVEL", "trusted_proxies": "LIST", "allowed_origins": "LIST"}
_METAVARS |= {"appendfsync": "everysec|always", "database_url": "URL", "metrics_networks": "LIST"}
_METAVARS |= {"site_name": "NAME", "contact": "TEXT", "notice": "TEXT"}

# These are compose's, the bot's and the tests', and may be in a server's environment too.
_OTHER_VARIABLES = "domain", "ipv6", "token", "corpus", "fault_seed"


def flag_of(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def add_flags(parser: argparse.ArgumentParser, model: type[BaseModel]) -> None:
    parser.epilog = (
        "Each flag can also be set in the environment: --data-dir as LIVEMINES_DATA_DIR."
    )
    for name, field in model.model_fields.items():
        default = field.get_default(call_default_factory=True)
        shown = "" if default in (None, ()) else f" (default: {default})"
        parser.add_argument(
            flag_of(name),
            default=argparse.SUPPRESS,
            metavar=_METAVARS.get(name, "N"),
            help=f"{field.description}{shown}".replace("%", "%%"),
        )


def read_settings(arguments: argparse.Namespace, model: type[Model]) -> Model:
    _warn_of_unknown_variables()
    given, sources = {}, {}
    for name in model.model_fields:
        variable = f"LIVEMINES_{name.upper()}"
        if name in arguments:
            given[name], sources[name] = getattr(arguments, name), flag_of(name)
        elif os.environ.get(variable):
            given[name], sources[name] = os.environ[variable], variable
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise CommandFailed(f"{sources[str(fault['loc'][0])]}: {fault['msg']}.") from None


def _warn_of_unknown_variables() -> None:
    known = [name.upper() for name in (*Settings.model_fields, *_OTHER_VARIABLES)]
    for variable in sorted(os.environ):
        prefix, _, name = variable.partition("_")
        if prefix == "LIVEMINES" and name not in known:
            near = get_close_matches(name.upper(), known, n=1)
            advice = f" Did you mean LIVEMINES_{near[0]}?" if near else ""
            print(f"livemines: {variable} is no setting, and is ignored.{advice}", file=sys.stderr)
