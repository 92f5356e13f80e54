"""Failures that reach the user as one message and an exit code."""

INTERRUPTED = 130
"""The exit code after Ctrl-C."""


class RecallboardError(Exception):
    """The work could not be done: a full disk, a busy port, a leak caught."""

    exit_code = 3


class UsageError(RecallboardError):
    """A wrong call or setting."""

    exit_code = 2


class RefusedError(RecallboardError):
    """A write that was declined; the message says what to change."""

    exit_code = 1


def missing_extra(feature: str, extra: str) -> UsageError:
    return UsageError(
        f"{feature} needs the extra `{extra}`. Install Recallboard again from the same source, with the extra: "
        f"pip install '.[{extra}]' in a checkout, or pip install 'recallboard[{extra}] @ URL'"
    )
