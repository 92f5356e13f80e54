"""The MkDocs plugin. Its events only hand over to `Dashboard` and `HostFrame`."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.utils.templates import TemplateContext

from recallboard.errors import RecallboardError
from recallboard.site.dashboard import Dashboard, Options
from recallboard.site.watching import Watcher


class RecallboardPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    dashboard: Dashboard | None = None
    serving = False

    def __init__(self) -> None:
        self._cleanup = ExitStack()

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        """Having this event makes MkDocs keep the plugin, and so the last run, between rebuilds."""
        self.serving = command == "serve"

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with _as_plugin_error():
            self.dashboard = Dashboard(self.config, config, self.dashboard, serving=self.serving)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        assert self.dashboard
        with _as_plugin_error():
            return self.dashboard.join_files(files)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        assert self.dashboard
        return self.dashboard.join_navigation(nav)

    @event_priority(-100)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> Environment:
        assert self.dashboard
        self.dashboard.environment = env
        return env

    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> TemplateContext:
        assert self.dashboard
        return self.dashboard.leave_sitemap(context) if template_name == "sitemap.xml" else context

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        assert self.dashboard
        with _as_plugin_error():
            self.dashboard.write()

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> LiveReloadServer:
        assert self.dashboard
        # MkDocs polls the places that it is given, so it gets one file, which changes whenever memory does.
        signal = Path(self._cleanup.enter_context(TemporaryDirectory()), "agent-memory")
        signal.touch()
        server.watch(str(signal))
        stopped = threading.Event()
        thread = threading.Thread(target=self._follow, args=(self.dashboard.watcher(), signal, stopped), daemon=True)
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(stopped.set)
        return server

    def on_shutdown(self) -> None:
        self._cleanup.close()

    def _follow(self, watcher: Watcher, signal: Path, stopped: threading.Event) -> None:
        known = None
        with closing(watcher):
            while not stopped.is_set():
                if self.dashboard and self.dashboard is not known:
                    known = self.dashboard
                    watcher.now_reading(known.memory_files)
                if watcher.changed():
                    signal.touch()


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except (RecallboardError, OSError) as error:
        raise PluginError(f"recallboard: {error}") from error
