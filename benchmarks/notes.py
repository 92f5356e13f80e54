"""Seeded text for a believable fleet: routine work, recurring faults, lessons, code, tables and some Chinese."""

from datetime import date
from itertools import accumulate, product
from random import Random

NOTE_BYTES = 4000

_SYLLABLES = (
    "ka",
    "lor",
    "min",
    "tes",
    "vo",
    "dra",
    "pel",
    "zu",
    "nor",
    "qui",
    "bas",
    "fen",
    "ry",
    "sol",
    "tam",
    "gri",
)
_NAMES = ["".join(parts) for length in (2, 3) for parts in product(_SYLLABLES, repeat=length)]
# Word frequencies fall off as in real text, so that rare terms are rare.
_WEIGHTS = list(accumulate(1 / rank for rank in range(5, len(_NAMES) + 5)))
_PROJECTS = _NAMES[:40]
_THINGS = ("queue", "index", "report", "dashboard", "import", "schema", "backup", "mailer", "cache", "gateway", "feed")
_ROUTINE = (
    "Reviewed the {a} {thing} with the {b} team and merged {n} small changes.",
    "Exported {n} rows from the {a} {thing} for the monthly summary in `reports/{b}.csv`.",
    "Moved the {a} {thing} to the {b} cluster; latency is now about {n} ms at peak.",
    "Answered {n} questions about {a}, mostly on the new {b} {thing}.",
    "Drafted the plan for the **{a}** {thing} and sent it to the {b} group for comments.",
    "Decided to keep the {a} {thing} on version 2.{n} for the {b} launch.",
    "Compared {a} and {b} on {n} samples; see [the notes](https://docs.example.com/{a}/{b}).",
)
_ROUTINE_ZH = (
    "整理了 {a} 的客户反馈，共 {n} 条，已同步给 {b} 小组。",
    "完成 {a} 报表的核对，金额与 {b} 系统一致，用时 {n} 分钟。",
    "与 {b} 团队讨论了 {a} 的上线安排，下周继续跟进。",
)
_FAULTS = (
    ("timed out", "the connection pool was exhausted", "raise the pool size"),
    ("crashed on start", "a migration had not run", "run the migrations"),
    ("returned 503", "the upstream certificate had expired", "renew the certificate"),
    ("lost messages", "the retry limit was zero", "set a retry limit"),
    ("failed to build", "the disk was full of old layers", "prune the old layers"),
)
_SYMPTOMS = ("The {a} {thing} {symptom} during the {b} run.", "Again the {a} {thing} {symptom}, now for {n} {b} users.")


def name(random: Random) -> str:
    return random.choices(_NAMES, cum_weights=_WEIGHTS)[0]


def _fill(random: Random, template: str, **fixed: str) -> str:
    slots = {"a": name(random), "b": name(random), "thing": random.choice(_THINGS), "n": random.randint(2, 900)}
    return template.format(**slots | fixed)


def _fault(random: Random, kinds: int) -> dict[str, str]:
    """One of a fixed set of faults, so that each comes back on other days."""
    own = Random(random.randrange(kinds))
    symptom, cause, remedy = own.choice(_FAULTS)
    return {"a": own.choice(_NAMES), "thing": own.choice(_THINGS), "symptom": symptom, "cause": cause, "remedy": remedy}


def rule(random: Random, kinds: int) -> str:
    return _fill(
        random,
        "Before deploying the {a} {thing}, {remedy}, because it {symptom} when {cause}.",
        **_fault(random, kinds),
    )


def fact(random: Random) -> str:
    return _fill(random, "The {a} {thing} runs on the {b} cluster with {n} workers.")


def _section(random: Random, kinds: int) -> list[str]:
    roll = random.random()
    if roll < 0.08:
        fault = _fault(random, kinds)
        lines = [random.choice(_SYMPTOMS), "**Cause:** {cause}.", "**Lesson:** when {a} is touched, {remedy} first."]
        return [
            _fill(random, "{a} {thing} {symptom}", **fault),
            *(f"- {_fill(random, line, **fault)}" for line in lines),
        ]
    title = _fill(random, "[{project}] {a} {thing} work", project=random.choice(_PROJECTS))
    bullets = [
        f"- {_fill(random, random.choice(_ROUTINE_ZH if roll > 0.88 else _ROUTINE))}"
        for _ in range(random.randint(3, 6))
    ]
    if roll < 0.18:
        bullets += ["", "```bash", _fill(random, "{a}ctl sync --target {b} --limit {n} | tee {thing}.log"), "```"]
    elif roll < 0.28:
        bullets += [
            "",
            "| Service | Jobs | Owner |",
            "|---|---|---|",
            *(_fill(random, "| {a} | {n} | {b} |") for _ in range(4)),
        ]
    elif roll < 0.4:
        bullets.append(_fill(random, "- [ ] Ask {a} about the {b} {thing} #{thing}"))
    return [title, *bullets]


def daily_note(random: Random, day: date, kinds: int) -> str:
    text, hour = f"# {day}\n", 7
    while len(text.encode()) < NOTE_BYTES - 200:
        title, *body = _section(random, kinds)
        hour = min(hour + 1, 23)
        text += f"\n## {hour:02}:{random.randrange(60):02} {title}\n\n" + "\n".join(body) + "\n"
    return text
