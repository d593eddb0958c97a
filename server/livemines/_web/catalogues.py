"""The page's texts: a file per subject in the source, served as two files per language."""

import json
import re
from collections.abc import Iterable
from importlib.resources.abc import Traversable

_FALLBACK = "en"
_CALL = re.compile(rb'\bt(?:Nodes)?\(\s*"([^"]+)"')

Texts = dict[str, object]


def catalogues(client: Traversable) -> dict[str, Texts]:
    """Each language's texts. English fills a language's gaps."""
    locales = client / "locales"
    english = _texts(locales / _FALLBACK)
    return {
        language.name: english | _texts(language)
        for language in locales.iterdir()
        if language.is_dir()
    }


def keys_in(modules: Iterable[bytes]) -> set[str]:
    return {key.decode() for module in modules for key in _CALL.findall(module)}


def catalogue_files(client: Traversable, later: set[str]) -> dict[str, bytes]:
    """By path in the client. The texts in `later` have a file of their own in each language."""
    return {
        f"locales/{language}{suffix}": json.dumps(
            {key: texts[key] for key in sorted(keys)}, ensure_ascii=False, separators=(",", ":")
        ).encode()
        for language, texts in catalogues(client).items()
        for suffix, keys in ((".json", texts.keys() - later), (".later.json", texts.keys() & later))
    }


def _texts(language: Traversable) -> Texts:
    subjects = (file for file in language.iterdir() if file.name.endswith(".json"))
    return {key: text for file in subjects for key, text in json.loads(file.read_bytes()).items()}
