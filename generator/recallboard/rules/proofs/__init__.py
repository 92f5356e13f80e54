"""Whether the whole of an entry is dead, as opposed to a finding's suspicion that part of it is.

Each function returns a doubt as a sentence, and an empty one only for a form that it knows to be safe.
`tidy` acts on nothing else, and a finding offers to remove nothing else.
"""

from recallboard.rules.proofs.expiry import doubt_about_expiry
from recallboard.rules.proofs.finished import doubt_about_finished
from recallboard.rules.proofs.repeats import doubt_about_cover, doubt_about_duplicate, doubt_about_loading
from recallboard.rules.proofs.stories import doubt_about_trim

__all__ = [
    "doubt_about_cover",
    "doubt_about_duplicate",
    "doubt_about_expiry",
    "doubt_about_finished",
    "doubt_about_loading",
    "doubt_about_trim",
]
