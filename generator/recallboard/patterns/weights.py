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
MOST_SHARED = 4
"""More would let two long passages agree on small talk."""
SAME_FAULT, SAME_BROAD_FAULT, SAID_AGAIN, OTHER_CAUSE, NOT_FIRM = 1.5, 0.7, 0.5, -3.0, -0.5
FOCUS, MOST_FOCUS = 6.0, 2.0
"""What the cosine adds to it: between short passages, a high one makes up for few words."""

# The least TF-IDF cosine, and the least agreement.
JOINS = 0.13, 3.4
"""An episode and its pattern."""
STARTS = 0.15, 3.4
"""Two episodes that are in no pattern yet. Nothing is regrouped, so a chance pair would stay for good."""
SAME_DAY = 0.65, 3.4
"""Two episodes of one day, which share the words of that day's work whatever they are about."""
SAME_PATTERN = 0.14, 3.0
"""A new pair of episodes and a known pattern."""
ANSWERS, COVERS, REPEATS = (0.22, 2.5), (0.28, 2.5), (0.33, 2.5)
"""A pattern and a curated entry; a pattern and a skill; a single lesson and either."""
CITES = 2.0
"""Enough agreement where the entry also links to the note."""
BREAKS, MAY_BREAK = (0.25, 4.2), (0.15, 3.0)
"""A failure and a rule, for a warning and for asking a reviewer."""
SPEAKS_TO = 0.1
"""The cosine between a failure and the one sentence that states the rule."""
HELD_APART = 0.35, 5.2
"""Two agents' lessons."""

SAME_WITHOUT_FAULT = 0.25
"""The cosine for `SAME_PATTERN` where they name different kinds of fault, or only one names any."""
KNOWN = 2.0
"""How much nearer a single note must be than a pattern, to draw an episode away from it."""
POSSIBLE = 0.2
"""The cosine that a pattern of only two days needs to be shown at all."""
SURE, ALIKE = 0.3, 0.5
"""The cosine that a pattern needs to be sure: one of only two days, and one whose notes name no fault in common."""
TWIN = 0.25, 3.0
"""The cosine and agreement at which two patterns may be one."""

# Shares of one text's terms that another holds.
COPY, ALREADY_HELD, REDUNDANT, FOLLOWS = 0.65, 0.6, 0.8, 0.7

# What a day adds to a pattern's rank, by what its note tells.
FAILURE, LESSON, FAINT, TAGGED = 1.0, 0.8, 0.5, 2.0
ONE_SPELL = 0.5
"""A factor on the sum where all its days lie within three."""
COHESIVE = 0.3
"""The mean cosine below which its occurrences may be different problems."""

# Days.
OPEN_DAYS, SURE_DAYS, SKILL_DAYS = 7, 3, 3
