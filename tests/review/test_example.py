from datetime import date

from recallboard.answers.keys import reviewable
from recallboard.config import settings_for
from recallboard.pipeline import Run
from recallboard.review import Session, upkeep
from support import PROJECT

TEAM = PROJECT / "examples" / "team"
REVIEWED_ON = date(2026, 3, 15)


def test_the_example_team_is_reviewed_by_a_model_but_for_its_last_week():
    """It fails when entries are cut differently. Then answer `review --as-of 2026-03-15` for what has changed."""
    session = Session(Run([TEAM], settings_for([TEAM], None, None), history=False))
    memory, review = session.memory, session.memory.review
    for document in memory.documents:
        for entry in reviewable(document) if document.day else ():
            assert entry.private or (entry.id in review.read) == (document.day <= REVIEWED_ON), (
                entry.path,
                entry.start,
            )
    assert len(review.patterns) == 7 and review.comparisons and review.drafts and review.week_lines
    assert not any(one.record.person or one.file.is_private for one in session.answers.stored)
    assert not review.damaged and not upkeep.exposed(session)
