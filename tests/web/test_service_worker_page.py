"""One release replacing another, in a browser that has kept the first."""

import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from livemines._web.client_files import ClientFiles
from livemines._web.page import Page
from livemines._web.service_worker import WORKER_PATH, service_worker
from tests.support.processes import until
from tests.support.programs import ROOT
from tests.support.tab import DESKTOP, module

RELEASE = module("release.js") + ".then((it) => it.default)"
KEPT = """async (count) => (await caches.keys()).length === count &&
    await navigator.serviceWorker.getRegistration().then(
        (it) => it.active?.state === "activated" && !it.installing && !it.waiting)"""


def release(name, tmp_path):
    """Every file that a node of this release would serve, by path."""
    folder = shutil.copytree(ROOT / "client_web", tmp_path / name)
    (folder / "release.js").write_text(f'export default "{name}";')
    client = ClientFiles(folder)
    files = {client.prefix + path: file for path, file in client.files.items()}
    return files | {"/": Page(client).render(), f"/{WORKER_PATH}": service_worker(client)}


class Release(BaseHTTPRequestHandler):
    def do_GET(self):
        if not (file := self.server.files.get(self.path.partition("?")[0])):
            self.send_error(502)
            return
        self.send_response(200)
        self.send_header("Content-Type", file.media_type)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(file.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Release) as server:
        server.socket.listen(128)
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.long
async def test_a_new_release_replaces_the_kept_page_and_spares_an_open_one(visit, site, tmp_path):
    site.files = release("old", tmp_path)
    url, device = f"http://127.0.0.1:{site.server_port}", DESKTOP | {"service_workers": "allow"}
    old = await visit(url=url, device=device)
    await old.page.evaluate(f"navigator.serviceWorker.register('/{WORKER_PATH}?language=en')")
    await until(lambda: old.page.evaluate(KEPT, 1))
    await old.says("Offline game")  # This site has no socket.
    await old.click(4, 4)
    await old.shows(4, 4, "0")

    site.files = release("new", tmp_path)
    new = await visit(beside=old)
    assert await new.page.evaluate(RELEASE) == "new"
    await new.page.evaluate("navigator.serviceWorker.ready.then((it) => it.update())")
    await until(lambda: new.page.evaluate(KEPT, 2))

    site.files = {}
    assert await old.page.evaluate(RELEASE) == "old"
    await new.page.reload()
    assert await new.page.evaluate(RELEASE) == "new"
    await new.shows(4, 4, "0")
    assert await new.rows() == await old.rows()
