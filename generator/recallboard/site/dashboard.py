"""The dashboard within one MkDocs build: as a section of the site, or as all of it."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from pathlib import Path

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from recallboard.config import settings_for, settings_notice, settings_places
from recallboard.config.as_of import as_of_day
from recallboard.errors import UsageError
from recallboard.pipeline import Run
from recallboard.privacy.sensitive import personal_notice
from recallboard.site.files import embedded_site, site_files
from recallboard.site.host_frame import HostFrame
from recallboard.site.ownership import MARKER, MARKER_TEXT, require_apart
from recallboard.site.scanned import ScannedSite
from recallboard.site.watching import Watcher
from recallboard.site.writing import write_files
from recallboard.text.terminal import printable

_log = get_plugin_logger("recallboard")
_SECTION = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")
_POLICY = re.compile(rb'<meta http-equiv="Content-Security-Policy"[^>]*>')


class Options(Config):  # type: ignore[no-untyped-call]
    """Paths are relative to mkdocs.yml."""

    paths = config_options.ListOfItems(config_options.Type(str), default=["."])
    config = config_options.Optional(config_options.Type(str))
    as_of = config_options.Optional(config_options.Type((date, str)))
    public = config_options.Type(bool, default=False)
    section = config_options.Type(str, default="memory")
    title = config_options.Type(str, default="Agent memory")
    standalone = config_options.Type(bool, default=False)


class Dashboard:
    environment: Environment
    _files: Files
    _nav: Navigation

    def __init__(self, options: Options, host: MkDocsConfig, previous: "Dashboard | None", *, serving: bool) -> None:
        """Runs before MkDocs empties its output folder, so that a wrong setting costs nothing."""
        if not _SECTION.fullmatch(options.section):
            raise UsageError(f"section: {options.section!r} must be a folder within the site, such as 'memory'")
        top = Path(host.config_file_path or "mkdocs.yml").parent
        self._options, self._host, self._serving, self._top = options, host, serving, top
        self._paths = [top / Path(path).expanduser() for path in options.paths or ["."]]
        self._settings_file = top / options.config if options.config else None
        settings = settings_for(
            self._paths, self._settings_file, as_of_day(options.as_of), public=options.public, near=top
        )
        if notice := settings_notice(settings):
            _log.info(printable(notice))
        self._run: Run = Run(self._paths, settings, previous=previous._run if previous else None)
        require_apart(Path(host.site_dir), [*self._paths, *(file.location for file in self._run.workspace.files)])

    def join_files(self, files: Files) -> Files:
        """The host gets one page, for its navigation and its links. `write` replaces it, and adds the rest."""
        if self._options.standalone:
            self._host.theme.static_templates.clear()
            return Files([])
        kept = [file for file in files if file.inclusion is not InclusionLevel.EXCLUDED]
        self._refuse_raw_memory(kept)
        section = self._options.section
        if any(file.dest_uri.startswith(f"{section}/") for file in kept):
            raise UsageError(f"the site already has files in {section}/; give the plugin another `section`")
        stub = f"# {self._options.title}\n"
        files.append(File.generated(self._host, self._home, content=stub, inclusion=InclusionLevel.NOT_IN_NAV))
        self._files = files
        return files

    def join_navigation(self, nav: Navigation) -> Navigation:
        """It goes last, unless the host's `nav` has a place for it."""
        if not self._options.standalone and self._home_page not in nav.pages:
            nav.items.append(self._home_page)
        self._nav = nav
        return nav

    def leave_sitemap(self, context: TemplateContext) -> TemplateContext:
        """Material loads the sitemap's pages in place, and ours need a full load."""
        context["pages"] = [file for file in context["pages"] if file.src_uri != self._home]
        return context

    def write(self) -> None:
        standalone = self._options.standalone
        site = ScannedSite(self._whole_site() if standalone else self._section_files(), self._run.masker)
        write_files(site, Path(self._host.site_dir, "" if standalone else self._options.section))
        if self._run.settings.privacy.public and (notice := personal_notice(self._run.published.memory.documents)):
            _log.info(printable(notice))

    def watcher(self) -> Watcher:
        places = [self._settings_file] if self._settings_file else settings_places(self._paths, self._top)
        return Watcher(self._paths, places)

    @property
    def memory_files(self) -> list[Path]:
        return [file.location for file in self._run.workspace.files]

    @property
    def _home(self) -> str:
        return f"{self._options.section}/index.md"

    @property
    def _home_page(self) -> Page:
        page = self._files.src_uris[self._home].page
        assert page is not None
        return page

    def _whole_site(self) -> Mapping[str, Callable[[], bytes]]:
        files = dict(site_files(self._run.published, self._run.settings))
        files[MARKER] = lambda: MARKER_TEXT
        if not self._serving:
            return files

        def without_policy(name: str) -> bytes:
            """`mkdocs serve` reloads pages with an inline script, which the policy would block."""
            return _POLICY.sub(b"", files[name](), count=1) if name.endswith(".html") else files[name]()

        return {name: partial(without_policy, name) for name in files}

    def _section_files(self) -> Mapping[str, Callable[[], bytes]]:
        settings = self._run.settings
        site = embedded_site(self._run.published, settings)
        frame = HostFrame(
            self._host, self.environment, self._nav, self._files, self._home_page, index=settings.site.index
        )

        def framed(name: str) -> bytes:
            page = site.pages[name]()
            return frame.around(name, page.title, page.body)

        return {**{name: partial(framed, name) for name in site.pages}, **site.files}

    def _refuse_raw_memory(self, files: list[File]) -> None:
        """MkDocs publishes whatever is in `docs_dir` as it stands, with nothing masked or withheld."""
        sensitive = {
            document.location.resolve()
            for document in self._run.report.memory.documents
            if document.withheld or document.secrets or document.private_lines
        }
        for file in files:
            if file.abs_src_path and Path(file.abs_src_path).resolve() in sensitive:
                raise UsageError(
                    f"{file.src_uri} is memory that must be masked or withheld, but lies in docs_dir, where MkDocs "
                    "would publish it as it is; move it, or list it under exclude_docs"
                )
