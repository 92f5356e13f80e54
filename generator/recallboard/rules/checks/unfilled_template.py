"""A file is still the template that it started as.

## What it checks

Identity files, and the main files of memory and state, for fields without a value, for prompts such as
`_(pick a name)_` or `[Your name]`, and for the stock SOUL.md, USER.md and TOOLS.md of OpenClaw, known by checksums of
their lines. An optional field left empty in a file that is otherwise filled in is fine.

## Why it matters

The file costs tokens in every session, and tells the agent nothing about itself or the people that it serves.

## Example

```markdown
- **Name:**
- **Time zone:** _(fill in)_
```

## How to fix

Fill it in, or delete the parts that you do not need.
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Layer
from recallboard.rules.blanks import blank_lines
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.stock import is_stock
from recallboard.text.counting import count

_SHOWN = 3


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(Layer.IDENTITY, Layer.LONGTERM, Layer.STATE, Layer.KNOWLEDGE):
        if blanks := blank_lines(document):
            yield Problem(
                document,
                f"This is still a template, with {count(len(blanks), 'blank')} to fill in.",
                "Fill it in, or delete the parts that you do not need.",
                (blanks[0], blanks[-1]),
                quotes=tuple(quote_lines(document, line) for line in blanks[:_SHOWN]),
            )
        elif document.layer is Layer.IDENTITY and is_stock(document):
            fix = "Rewrite it for this agent, or delete it."
            yield Problem(document, "This is the runtime's stock text, with next to nothing of your own.", fix)
