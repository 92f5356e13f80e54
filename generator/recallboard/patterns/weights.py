"""Every weight and threshold that decides what is a pattern, how it ranks, and what answers it."""

# What a term weighs. Any other weighs 1.
EVERYDAY, WORKADAY, SYMPTOM, MECHANISM = 0.2, 0.5, 0.6, 1.5
PAIR = 0.7
"""One of the overlapping pairs of characters that stand for words in Chinese and Japanese."""
# What a place in the note counts for: the heading over a list, and the uneventful sentences of a story.
HEADING, CONTEXT = 0.6, 0.4
ROUTINE = 1.5
"""How steeply a term loses weight with the share of notes that use it where nothing is wrong."""

# Agreement is counted in telling words that two passages share.
MOST_SHARED = 6
"""More would let two long passages agree on small talk."""
SAME_FAULT, SAME_BROAD_FAULT, SAME_CAUSE, SAID_AGAIN, OTHER_CAUSE, ONLY_A_HINT = 1.5, 0.8, 0.8, 0.5, -2.5, -0.7
FOCUS = 3.0
"""Between short passages, a high cosine makes up for few words."""
MAXIM_RARITY = 0.3
"""How far rarity counts between two bare lessons, whose subject is the agent's everyday work."""

# The least TF-IDF cosine, and the least agreement.
JOINS = 0.08, 2.8
"""An episode and its pattern."""
SAME_PATTERN = 0.15, 2.8
"""A new pair of episodes and a known pattern."""
SURE = 4.0
"""The agreement that makes two days more than a possible pattern."""
ANSWERS, COVERS, REPEATS = (0.22, 2.8), (0.28, 2.8), (0.33, 2.8)
"""A pattern and a curated entry; a pattern and a skill; a single lesson and either."""
CITES = 2.0
"""Enough agreement where the entry also links to the note."""
BREAKS, MAY_BREAK = (0.25, 4.0), (0.15, 2.5)
"""A failure and a rule, for a warning and for asking a reviewer."""
HELD_APART = 0.35, 4.5
"""Two agents' lessons."""

# Shares of one text's terms that another holds.
COPY, ALREADY_HELD, REDUNDANT, FOLLOWS = 0.75, 0.6, 0.8, 0.7

# What a day adds to a pattern's rank, by what its note tells.
FAILURE, LESSON_ALONE, TROUBLE_NAMED, SELF_REVIEW, STATUS_ROW = 1.0, 0.85, 0.7, 0.5, 0.4
WITH_LESSON, WITH_CAUSE_OR_FIX, WITH_AGAIN, TAGGED = 0.5, 0.5, 0.25, 2.0
# Factors on the sum: its days lie within three, nothing ever went wrong, it has not come up lately.
ONE_SPELL, PAINLESS, OLD = 0.5, 0.8, 0.85
COHESIVE = 0.3
"""The mean cosine below which its occurrences may be different problems."""

# Days.
OPEN_DAYS, RECENT_DAYS, SKILL_DAYS = 7, 30, 3
