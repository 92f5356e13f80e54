"""Keeps credentials and private text out of every output.

Masking happens once, before parsing. `withholding` is a filter over the finished report, so that private
text is still audited.
"""

from recallboard.privacy.masker import Masked, Masker, credentials_in
from recallboard.privacy.policy import screened, withheld_reason

__all__ = ["Masked", "Masker", "credentials_in", "screened", "withheld_reason"]
