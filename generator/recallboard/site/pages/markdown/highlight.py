"""Colours code in the common languages."""

from functools import cache, lru_cache
from html import escape
from typing import Any

# A lexer is a pile of regular expressions, so it gets only well-tried languages and code of an ordinary size.
_LANGUAGES = {
    "bash": "sh shell zsh", "c": "h", "console": "shell-session", "cpp": "c++", "csharp": "cs c#", "css": "",
    "diff": "patch", "docker": "dockerfile", "go": "golang", "html": "", "ini": "cfg", "java": "",
    "javascript": "js jsx mjs", "json": "jsonc json5 jsonl", "kotlin": "kt", "lua": "", "make": "makefile",
    "nginx": "", "php": "", "powershell": "ps1 pwsh", "python": "py python3", "ruby": "rb", "rust": "rs",
    "sql": "", "swift": "", "terraform": "tf hcl", "toml": "", "typescript": "ts tsx", "xml": "", "yaml": "yml",
}  # fmt: skip
_LEXER_NAMES = {alias: name for name, aliases in _LANGUAGES.items() for alias in (name, *aliases.split())}
_LONGEST_CODE = 6000
_LONGEST_LINE = 400
_UNCOLOURED = frozenset({"", "w", "n", "p", "err"})


def code_lines(code: str, language: str = "") -> tuple[str, ...]:
    """The HTML of each line."""
    name = _LEXER_NAMES.get(language.lower())
    if name and len(code) <= _LONGEST_CODE and max(map(len, code.split("\n"))) <= _LONGEST_LINE:
        return _coloured(code, name)
    return tuple(escape(code, quote=False).split("\n"))


@lru_cache(maxsize=4096)
def _coloured(code: str, name: str) -> tuple[str, ...]:
    parts, seen = [], []
    for _, kind, text in _lexer(name).get_tokens_unprocessed(code + "\n"):
        seen.append(text)
        html = escape(text, quote=False)
        if css_class := _css_class(kind):
            html = "\n".join(line and f'<span class="{css_class}">{line}</span>' for line in html.split("\n"))
        parts.append(html)
    is_whole = "".join(seen) == code + "\n"
    return tuple("".join(parts).split("\n")[:-1]) if is_whole else code_lines(code)


@cache
def _lexer(name: str) -> Any:
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(name, startinline=True)


@cache
def _css_class(kind: Any) -> str:
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES:
        kind = kind.parent
    return "" if STANDARD_TYPES[kind] in _UNCOLOURED else STANDARD_TYPES[kind]
