"""Measures how often `recall` has an answer among its first five results, on the example team.

Usage: python benchmarks/recall_hits.py [--model NAME_OR_FOLDER]... [--misses]
"""

import argparse
import tomllib
from pathlib import Path

from recallboard.config import load_settings
from recallboard.pipeline import Run
from recallboard.recall import Hit, recall
from recallboard.recall.search.semantic import Embedder

HERE = Path(__file__).resolve().parent
TEAM = HERE.parent / "examples" / "team"
TOP = 5


def is_answered(question: dict, hits: list[Hit]) -> bool:
    """The phrase must be in the lines that were printed, and not merely in the file."""
    return any(
        hit.document.local_path == answer["path"] and answer["phrase"] in " ".join(hit.text.split())
        for hit in hits
        for answer in question["answers"]
    )


def measure(run: Run, questions: list[dict], model: str | None, *, show_misses: bool) -> str:
    similarities = Embedder(model).similarities if model else None
    answered = {False: [], True: []}
    for question in questions:
        hits = recall(run, question["agent"], question["query"], run.settings.recall, TOP, similarities)
        answered[question["paraphrased"]].append(found := is_answered(question, hits))
        if show_misses and not found:
            print(f"  missed with {len(hits)} results: {question['query']}")
    groups = (answered[False], answered[True], answered[False] + answered[True])
    cells = [f"{sum(group)} of {len(group)} ({sum(group) / len(group):.0%})" for group in groups]
    return f"| {' | '.join([model or 'Words alone', *cells])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", action="append", default=[], help="also measure with this embedding model")
    parser.add_argument("--misses", action="store_true", help="list the questions that were missed")
    arguments = parser.parse_args()
    questions = tomllib.loads((HERE / "recall_questions.toml").read_text(encoding="utf-8"))["questions"]
    run = Run([TEAM], load_settings([TEAM]), history=False)
    print("| Ranking | In the notes' words | Paraphrased | All |\n|---|---|---|---|")
    for model in (None, *arguments.model):
        print(measure(run, questions, model, show_misses=arguments.misses))


if __name__ == "__main__":
    main()
