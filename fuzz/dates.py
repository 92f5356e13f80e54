"""Fuzzes the date reader: python fuzz/dates.py [SECONDS] [FIRST_SEED]"""

import random
import time
from datetime import date, timedelta
from itertools import pairwise

from seeds import run

from recallboard.analyze.outline import read_outline
from recallboard.analyze.stated_dates import read_dates
from recallboard.text.dates import date_in_name, find_dates
from recallboard.text.front_matter import read_front_matter

AS_OF = date(2026, 3, 20)
PIECES = [
    *("2026", "1999", "0000", "9999", "02", "29", "31", "3", "5", "13", "0", "２", "٣", "²", "20260305", "5/3/2026"),
    *("-", "/", ".", "_", ":", ",", " ", " ", "T", "(", ")", "\n", "\n# ", "**", "年", "月", "日", "号", "前", "まで"),
    *("Mar", "may", "SEPT", "ſep", "Aprİl", "February", "th", "of ", "Updated", "reviewed", "until ", "date: "),
]
SPELLINGS = ("{0:%Y-%m-%d}", "{0:%Y%m%d}", "{0:%d.%m.%Y}", "{0:%b %d, %Y}", "{0.year}年{0.month}月{0.day}日")
SLOWEST_PER_CHARACTER = 100e-6


def check(seed: int) -> None:
    rng = random.Random(seed)
    noise = "".join(rng.choices(PIECES, k=rng.randrange(40)))
    if rng.random() < 0.01:
        noise += "".join(rng.choices(PIECES, k=rng.randrange(1, 4))) * 8000
    planted = date(2000, 1, 1) + timedelta(days=rng.randrange(15_000))
    text = f"{rng.choice(('', '---' + chr(10) + 'date: '))}{noise}; on {rng.choice(SPELLINGS).format(planted)}; {noise}"
    started = time.process_time()
    mentions = list(find_dates(text))
    lines, front = text.split("\n"), read_front_matter(text)
    stated = read_dates(text, lines, read_outline(lines, front.body_start), front, date_in_name(noise[:200]))
    assert time.process_time() - started < 1 + len(text) * SLOWEST_PER_CHARACTER, "too slow"
    assert planted in [mention.resolve(AS_OF) for mention in mentions], "a plain date was missed"
    assert all(above.end <= below.start for above, below in pairwise(mentions)), "dates overlap"
    assert all(1 <= line <= len(lines) for line in stated.by_line), "a date is outside the file"


if __name__ == "__main__":
    run(check)
