"""The web manifest, which names the site on a home screen."""

import json

from .client_files import ClientFiles, File

MANIFEST_PATH = "manifest.webmanifest"


def manifest(client: ClientFiles, site_name: str) -> File:
    template = client.files[MANIFEST_PATH]
    named = json.loads(template.content) | {"name": site_name, "short_name": site_name}
    return File(template.media_type, json.dumps(named).encode())
