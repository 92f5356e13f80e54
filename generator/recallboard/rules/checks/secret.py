"""A credential stands in memory.

## What it checks

Every file that is read, archives and installed skills included, for keys, tokens and passwords: by their shape, or by
the label beside them. One value is one finding in each file that holds it; an installed skill's file makes one in all.
The value is masked in every output. A comment cannot silence this rule; only the settings can.

## Why it matters

Memory is sent to a model, committed to git and copied between machines. Whoever reads it can use the credential.

## Example

```markdown
- Payment gateway password: <the real password>
```

## How to fix

Revoke the credential first, since git keeps old versions. Then write down where the new one is kept:

```markdown
- The payment gateway password is in the vault, under `payments/gateway`.
```
"""

from collections.abc import Iterator

from recallboard.model.document import Document, Secret
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.text.counting import count

_FIX = "Revoke it, remove it from the file, and note where the new one is kept instead."


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.memory.documents:
        by_value: dict[str, list[Secret]] = {}
        for secret in document.secrets:
            by_value.setdefault(secret.digest, []).append(secret)
        if document.installed and len(by_value) > 1:
            message = f"This file of an installed skill holds what look like {len(by_value):,} credentials."
            yield _problem(document, document.secrets[0], message, tuple(by_value))
            continue
        for first, *repeats in by_value.values():
            again = f" It stands in {count(len(repeats), 'more place')} in this file." if repeats else ""
            yield _problem(document, first, f"A credential stands in memory: {first.kind}.{again}", (first.digest,))


def _problem(document: Document, secret: Secret, message: str, digests: tuple[str, ...]) -> Problem:
    quotes = (quote_lines(document, secret.line),)
    return Problem(document, message, _FIX, (secret.line, secret.end_line), parts=digests, quotes=quotes)
