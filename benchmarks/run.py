"""Measures Recallboard beside Material and Zensical, on Linux: `python benchmarks/run.py [PART ...]`."""

import compileall
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

import rivals
from awkward import INPUTS, build_awkward
from fleet import AS_OF, write_fleet
from live import first_search_bytes, serve_after_edit
from timing import RECALLBOARD, Cost, cost_of

import recallboard

Rows = Iterator[tuple[str, object]]
PARTS = ("lean", "cache", "stock", "scale", "serve", "commands", "awkward")


class Benchmark:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch

    @cached_property
    def fleet(self) -> Path:
        return write_fleet(self.scratch / "fleet", 1000)

    @cached_property
    def cold(self) -> Cost:
        return self.build(self.fleet, runs=3)

    def build(self, fleet: Path, runs: int = 1) -> Cost:
        """With an empty cache, which it fills."""
        return self.run("build", fleet, "-o", f"{fleet}-site", runs=runs, before=self.forget)

    def run(self, *words: object, day: date = AS_OF, **options: Any) -> Cost:
        return cost_of(*RECALLBOARD, *words, "--as-of", day, **options)

    def forget(self) -> None:
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def against_cold(self, cost: Cost) -> str:
        return f"{cost}; {cost.cpu / self.cold.cpu:.1f} times the cold build"

    def lean(self) -> Rows:
        yield "Cold build, 1,000 notes, 200 commits", self.cold
        yield "Lean Material", self.against_cold(rivals.lean_material(self.fleet, self.scratch / "lean", runs=3))

    def cache(self) -> Rows:
        fleet, site = write_fleet(self.scratch / "edited", 1000), self.scratch / "edited-site"
        note = max(fleet.rglob("memory/*.md"))

        def edit() -> None:
            note.write_text(note.read_text() + "- Checked the queue once more.\n")

        def share(cost: Cost, cold: Cost) -> str:
            return f"{cost}; {cost.cpu / cold.cpu:.2f} of cold"

        def files(folder: Path) -> dict[Path, bytes]:
            return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}

        cold, cold_check = self.cold, self.run("check", fleet, runs=3, before=self.forget)
        yield "Cold `check`", cold_check
        yield "`check` after one edit", share(self.run("check", fleet, runs=3, before=edit), cold_check)
        build = ("build", fleet, "-o", site)
        self.run(*build)
        yield "The site's size", f"{sum(map(len, files(site).values())) / 1e6:.1f} MB"
        yield "The cache's size", f"{sum(map(len, files(self.scratch / 'cache').values())) / 1e6:.1f} MB"
        yield "Build with nothing changed", share(self.run(*build, runs=3), cold)
        yield "Build after one edit", share(self.run(*build, runs=3, before=edit), cold)
        tomorrow = AS_OF + timedelta(days=1)
        cost = self.run(*build, day=tomorrow, before=edit)
        self.run("build", fleet, "-o", self.scratch / "uncached", "--no-cache", day=tomorrow)
        result = "the same bytes" if files(site) == files(self.scratch / "uncached") else "OTHER BYTES"
        yield "Build after one edit on the next day", f"{share(cost, cold)}; {result}"

    def stock(self) -> Rows:
        yield "Material as it comes", self.against_cold(rivals.material(self.fleet, self.scratch / "material"))
        yield "Zensical as it comes", self.against_cold(rivals.zensical(self.fleet, self.scratch / "zensical"))

    def scale(self) -> Rows:
        yield "Ten times the commits", self.against_cold(self.build(write_fleet(self.scratch / "busy", 1000, 10)))
        yield "Ten times the notes", self.against_cold(self.build(write_fleet(self.scratch / "large", 10_000)))
        site = self.scratch / "large-site"
        yield "Overview at 10,000 notes", f"{(site / 'index.html').stat().st_size / 1000:.0f} KB"
        for query in ("certificate expired", "report", "客户反馈"):
            yield f"First search for {query!r} there", f"{first_search_bytes(site, query) / 1000:.0f} KB"

    def serve(self) -> Rows:
        seconds, same = serve_after_edit(self.fleet, self.scratch / "served-site")
        result = "the same bytes" if same else "OTHER BYTES"
        yield (
            "`serve` after one edit",
            f"{seconds:.2f} s wall; {seconds / self.cold.wall:.2f} of a cold build; {result}",
        )

    def commands(self) -> Rows:
        small = write_fleet(self.scratch / "small", 96)
        yield "`mkdocs build` of one page", rivals.material(None, self.scratch / "page", runs=7)
        for words in (["check"], ["recall", "certificate expired"], ["brief"]):
            yield f"`{words[0]}` on 100 files", self.run(*words, cwd=small, runs=7)

    def awkward(self) -> Rows:
        for number, name in enumerate(INPUTS):
            yield f"Twice {name}", build_awkward(name, self.scratch / f"awkward-{number}")


if __name__ == "__main__":
    chosen = sys.argv[1:] or PARTS
    if not set(chosen) <= set(PARTS):
        sys.exit(f"{__doc__}\nParts: {', '.join(PARTS)}")
    # An installed package has its bytecode, as the rivals do; a checkout may not.
    compileall.compile_dir(Path(recallboard.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        benchmark = Benchmark(Path(folder))
        print("| Measure | Result |\n|---|---|")
        for part in chosen:
            for measure, result in getattr(benchmark, part)():
                print(f"| {measure} | {result} |", flush=True)
