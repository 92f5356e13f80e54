"""Similarity by a local embedding model. Needs the `semantic` extra."""

import os
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from recallboard.errors import RecallboardError, UsageError, missing_extra
from recallboard.model.urls import short_hash
from recallboard.recall.search.vector_cache import VectorCache

_PROBE = "Which model is this?"
_LONGEST_TEXT = 4000
"""Characters. Models read far less."""
_BATCH = 512


def require_extra() -> None:
    if find_spec("sentence_transformers") is None:
        raise missing_extra("--semantic", "semantic")


class Embedder:
    def __init__(self, model: str) -> None:
        """`model` is a folder, or a name on the Hugging Face Hub, which is downloaded once."""
        require_extra()
        self._model = _load(model)
        # A name or a folder may come to hold other weights, so the cache goes by what the model says.
        probe = [round(float(value), 3) for value in self._encode([_PROBE], "document")[0][:8]]
        self._cache = VectorCache(short_hash(model, probe, length=16))

    def similarities(self, query: str, texts: Sequence[str]) -> list[float]:
        """Cosines, in the order of the texts."""
        import numpy

        asked = self._encode([query], "query")[0]
        found: list[float] = []
        for start in range(0, len(texts), _BATCH):
            batch = [text[:_LONGEST_TEXT] for text in texts[start : start + _BATCH]]
            vectors = self._cache.get(batch, asked.nbytes)
            if missing := [text for text in dict.fromkeys(batch) if text not in vectors]:
                new = dict(zip(missing, (row.tobytes() for row in self._encode(missing, "document")), strict=True))
                self._cache.put(new)
                vectors |= new
            matrix = numpy.frombuffer(b"".join(vectors[text] for text in batch), dtype="float32")
            found += (matrix.reshape(len(batch), -1) @ asked).tolist()
        return found

    def _encode(self, texts: list[str], kind: str) -> Any:
        prompt = self._model.prompts.get(kind) or None
        vectors = self._model.encode(texts, prompt=prompt, normalize_embeddings=True, show_progress_bar=False)
        return vectors.astype("float32")


@lru_cache(maxsize=1)
def embedder(model: str) -> Embedder:
    """The last model stays loaded, since loading takes seconds and a server is asked many times."""
    return Embedder(model)


def _load(model: str) -> Any:
    """A model that is already here is used without the network. No code that comes with a model is run."""
    folder = Path(os.path.expanduser(model))  # noqa: PTH111 (Path's own can raise)
    if not folder.is_dir() and (folder.is_absolute() or model.startswith(".")):
        raise UsageError(f"{model}: no such model folder")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    source = str(folder) if folder.is_dir() else model
    failure = None
    for offline in (True,) if folder.is_dir() else (True, False):
        try:
            return SentenceTransformer(source, local_files_only=offline, trust_remote_code=False)
        except Exception as error:  # Each library below this one has errors of its own.
            failure = error
    reason = str(failure).partition("\n")[0]
    raise RecallboardError(f"cannot load the model {model}: {reason}") from failure
