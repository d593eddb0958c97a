"""The page's texts: a file per subject in the source, served as one file per language."""

import json
from importlib.resources.abc import Traversable

_FALLBACK = "en"


def catalogues(client: Traversable) -> dict[str, bytes]:
    """Each language's catalogue, by its path in the client. English fills a language's gaps."""
    locales = client / "locales"
    english = _texts(locales / _FALLBACK)
    return {
        f"locales/{language.name}.json": json.dumps(
            english | _texts(language), ensure_ascii=False, separators=(",", ":"), sort_keys=True
        ).encode()
        for language in locales.iterdir()
        if language.is_dir()
    }


def _texts(language: Traversable) -> dict[str, object]:
    subjects = (file for file in language.iterdir() if file.name.endswith(".json"))
    return {key: text for file in subjects for key, text in json.loads(file.read_bytes()).items()}
