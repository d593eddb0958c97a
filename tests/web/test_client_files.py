"""The page and its files, without a server."""

import re
import shutil

from livemines._web.client_files import ClientFiles
from livemines._web.page import Page
from tests.support.programs import ROOT

CLIENT = ROOT / "client_web"


def test_a_change_to_any_file_moves_them_all(tmp_path):
    copy = shutil.copytree(CLIENT, tmp_path / "client")
    assert ClientFiles(copy).prefix == ClientFiles(CLIENT).prefix
    (copy / "locales/en/new.json").write_text('{"new.text": "New"}')
    assert ClientFiles(copy).prefix != ClientFiles(CLIENT).prefix


def test_a_title_and_a_preview_stay_text():
    name = '"></title><script>\\1'
    html = Page(ClientFiles(CLIENT)).render(name, {"og:title": name}).content.decode()
    escaped = "&quot;&gt;&lt;/title&gt;&lt;script&gt;\\1"
    assert re.findall("<title>(.*)</title>", html) == [escaped]
    assert f'<meta property="og:title" content="{escaped}">' in html


def test_a_module_is_served_without_its_types_and_with_its_line_numbers():
    source = (CLIENT / "lib/emitter.js").read_text().splitlines()
    served = ClientFiles(CLIENT).files["lib/emitter.js"].content.decode().splitlines()
    assert "@param" in "".join(source)
    assert "@param" not in "".join(served)
    assert served.index("  emit(value) {") == source.index("  emit(value) {")
