"""The last guard before anything is published or printed."""

from recallboard.errors import RecallboardError
from recallboard.privacy import Masker


def require_clean(masker: Masker, data: bytes, place: str) -> None:
    if masker.leaks(data):
        raise RecallboardError(
            f"a masked value reached {place}, so it is not published; "
            "`recallboard check --select secret` lists the credentials to take out of memory"
        )
