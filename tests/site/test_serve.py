import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote

import pytest

from recallboard.config.settings import SiteSettings
from recallboard.errors import RecallboardError
from recallboard.site.server import SiteServer
from recallboard.site.watching import Watcher
from support import SOUL, TODAY, commit, contents, day, write


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def notices(watcher, ticks=40):
    return any(watcher.changed() for _ in range(ticks))


@pytest.fixture
def server():
    with SiteServer(0, print) as server:
        server.port = server.server_address[1]
        server.show({"index.html": b"<p>first", "小雨/index.html": b"<p>rain", "app.js": b""}, SiteSettings())
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.mark.parametrize(
    ("path", "status"),
    [("/?q=1", 200), (quote("/小雨/"), 200), (quote("/小雨"), 302), ("/../SOUL.md", 404), ("/%00", 404)],
)
def test_only_the_sites_files_are_served(server, path, status):
    assert get(server.port, path).status == status


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:9000", 200), ("other.example", 403), ("localhost.other.example", 403), ("", 403)]
)
def test_a_foreign_host_name_is_refused(server, host, status):
    assert get(server.port, "/", Host=host).status == status


def test_other_sites_may_not_load_the_scripts(server):
    assert get(server.port, "/app.js").getheader("Cross-Origin-Resource-Policy") == "same-origin"


def test_a_browser_is_told_to_reload_after_a_rebuild(server):
    script = re.search(r'src="(.+)"', get(server.port, "/", Accept="text/html").body.decode()).group(1)
    assert b"reload()" not in get(server.port, script).body
    server.show({"index.html": b"<p>second"}, SiteSettings())
    assert b"reload()" in get(server.port, script).body


def test_a_page_that_cannot_be_published_is_an_error(server):
    class Leaking(dict):
        def __getitem__(self, name):
            raise RecallboardError("a masked value reached it")

    server.show(Leaking({"index.html": b""}), SiteSettings())
    response = get(server.port, "/")
    assert (response.status, response.body) == (500, b"a masked value reached it\n")


def test_a_port_in_use(root, cli, server):
    write(root, SOUL)
    done = cli("serve", "--port", server.port)
    assert done.exit_code == 3
    assert f"port {server.port}: it is in use" in done.stderr


def test_reading_and_noise_are_no_change_but_settings_are(root, tmp_path):
    write(root, {**SOUL, ".git/index": "", "run.log": ""})
    with closing(Watcher([root], [tmp_path / "settings.toml"])) as watcher:
        contents(root)
        write(
            tmp_path, {"workspace/.git/index": "x", "workspace/run.log": "x", "workspace/log.txt": "", "other.md": ""}
        )
        assert not notices(watcher, 2)
        write(tmp_path, {"settings.toml": ""})
        assert notices(watcher)


@pytest.mark.parametrize("name", [".cursorrules", ".cursor/rules/a.mdc", ".roo/rules/a.txt", "recallboard-share.json"])
def test_each_tools_memory_is_watched(root, name):
    write(root, {".cursor/rules/b.mdc": "", ".roo/rules/b.txt": ""})
    with closing(Watcher([root], [])) as watcher:
        write(root, {name: "Coil the ropes."})
        assert notices(watcher)


def test_a_folder_of_memory_that_is_moved_away_is_a_change(root, tmp_path):
    write(root, {"notes.v2/a.md": ""})
    with closing(Watcher([root], [])) as watcher:
        watcher.now_reading([root.resolve() / "notes.v2/a.md"])
        (root / "notes.v2").rename(tmp_path / "away")
        assert notices(watcher)


def test_a_path_that_is_not_there(root, cli):
    done = cli("serve", "nowhere", "--port", 0)
    assert done.exit_code == 2
    assert "nowhere" in done.stderr


def test_a_commit_above_the_folder_is_a_change(root):
    commit(root, "2026-03-02", {"agents/SOUL.md": ""})
    with closing(Watcher([root / "agents"], [])) as watcher:
        commit(root, "2026-03-03", {"app.py": ""})
        assert notices(watcher)


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_serve_follows_edits_with_the_bytes_of_a_build_and_survives_a_bad_setting(root, cli, tmp_path):
    write(root, {**SOUL, day(3): "- Repainted the gangway.\n"})
    command = [sys.executable, "-m", "recallboard", "serve", root, "--port", "0", "--as-of", str(TODAY)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as serve:
        deadline = threading.Timer(120, serve.kill)
        deadline.start()

        def said(words):
            return next(line for line in serve.stdout if words in line)

        try:
            port = int(re.search(r":(\d+)/", said("Serving at")).group(1))
            write(root, {day(3): "- Oiled the winch.\n"})
            said("Rebuilt")
            cli("build", "-o", "../site")
            built = {name: data for name, data in contents(tmp_path / "site").items() if not name.startswith(".")}
            assert {name: get(port, quote(f"/{name}")).body for name in built} == built

            write(root, {"recallboard.toml": "stale_dais = 3"})
            said("still serving")
            assert get(port, "/").body == built["index.html"]
            write(root, {"recallboard.toml": '[site]\ntitle = "Harbour"'})
            said("Rebuilt")
            assert b"Harbour" in get(port, "/").body
            serve.send_signal(signal.SIGINT)
            assert serve.wait() == 0
        finally:
            deadline.cancel()
            serve.kill()
