"""The server runs as a process of its own, under the SDK's client."""

import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from recallboard.cli import mcp as mcp_command
from recallboard.recall.search import semantic
from support import SOUL, TODAY, commit, contents, day, fake, write

TOKEN = f"ghp_{fake(1, 36)}"
FILES = {**SOUL, "MEMORY.md": f"- The label server port is 4100.\n- The till runs Debian 12.\n- Mail: {TOKEN}\n"}
READING = {"recall", "brief", "check", "review_next"}


@pytest.fixture
def session(root, tmp_path):
    commit(root, "2026-01-05", FILES)

    def run(steps, *flags):
        words = ["-m", "recallboard", "mcp", "--workspace", str(root), "--as-of", str(TODAY), *flags]
        server = StdioServerParameters(command=sys.executable, args=words, env={"XDG_CACHE_HOME": str(tmp_path)})

        async def connected():
            async with Client(server) as client:

                async def call(name, refused=False, **arguments):
                    result = await client.call_tool(name, arguments)
                    assert result.is_error == refused, result.content
                    return result.content[0].text

                await steps({tool.name: tool for tool in (await client.list_tools()).tools}, call)

        anyio.run(connected)

    return run


def test_an_agent_finds_corrects_and_reviews_its_memory(session, root, cli):
    async def steps(tools, call):
        assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == READING
        assert tools["recall"].input_schema["required"] == ["query"]
        assert await call("recall", query="label port") == cli("recall", "label port").stdout.rstrip("\n")
        assert await call("check", select=["secret"]) == cli("check", "--select", "secret").stdout
        assert TOKEN not in await call("brief")

        new = {"text": "The label server port is 4200.", "to": "longterm"}
        assert "--replaces" in await call("note", refused=True, **new)
        await call("note", replaces="MEMORY.md:1", **new)
        assert "4200" in (await call("recall", query="label server port")).split("\n\n")[0]
        await call("confirm", entry="MEMORY.md:2")
        await call("forget", entry="MEMORY.md:2")
        assert "Debian" not in (root / "MEMORY.md").read_text()
        await call("note", text="-x paint the ramp", work="pending")
        assert "paint the ramp" in await call("brief", missing=True)

        write(root, {day(19): "- The gangway lamp flickers.\n"})
        assert "flickers" in await call("recall", query="gangway")
        assert "gangway lamp" in await call("review_next")
        packet = cli("review", "--next", "--format", "json").stdout.split('"')[3]
        await call("review_answer", refused=True, answer="I cannot.")
        await call("review_answer", answer={"packet": packet, "entries": [], "episodes": []}, by="a model")
        assert "gangway lamp" not in await call("review_next")

    session(steps)


def test_it_stays_inside_its_workspace(session, root):
    outside = write(root.parent / "other", {**SOUL, "MEMORY.md": "- Curlews nest here.\n"})
    write(root, {"memory/linked.md": outside / "MEMORY.md"})
    before = contents(outside)

    async def steps(_, call):
        for entry in ("../other/MEMORY.md:1", f"{outside}/MEMORY.md:1", "memory/linked.md:1"):
            await call("forget", refused=True, entry=entry)
        assert "Curlews" not in await call("recall", query="curlews")
        await call("note", refused=True, text="Swept.", agent="../other")

    session(steps)
    assert contents(outside) == before


def test_read_only_leaves_out_the_tools_that_write(session, root):
    before = contents(root)

    async def steps(tools, call):
        assert set(tools) == READING
        await call("note", refused=True, text="Swept.")
        for name in READING - {"recall"}:
            await call(name)

    session(steps, "--read-only")
    assert contents(root) == before


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr(mcp_command, "find_spec", lambda name: None)
    done = cli("mcp")
    assert done.exit_code == 2
    assert "pip install '.[mcp]'" in done.stderr


def test_the_semantic_model_is_loaded_once(monkeypatch):
    loaded = []
    monkeypatch.setattr(semantic, "Embedder", lambda model: loaded.append(model) or object())
    assert semantic.embedder("once") is semantic.embedder("once")
    assert loaded == ["once"]
    semantic.embedder.cache_clear()
