"""The service worker's script, with the list of the files that make up this release."""

import json

from .client_files import ClientFiles, File

# At the root, since a worker only serves the paths under its own.
WORKER_PATH = "service-worker.js"
_BLANK = b'{ prefix: "", files: [] }'


def service_worker(client: ClientFiles) -> File:
    # The worker adds the texts of the one language that its page uses.
    files = sorted(
        path
        for path in client.files.keys() - {WORKER_PATH, "index.html"}
        if not path.startswith("locales/")
    )
    script = client.files[WORKER_PATH]
    before, after = script.content.split(_BLANK)
    release = json.dumps({"prefix": client.prefix, "files": files}).encode()
    return File(script.media_type, before + release + after)
