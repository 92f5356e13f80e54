"""Says which default protections the settings lift, for the page that lists what was withheld."""

from collections import Counter

from recallboard.config.settings import Settings
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Severity
from recallboard.privacy.policy import default_reason, withheld_reason

_SAFETY_RULES = ("secret", "hidden-text")


def safeguards_off(memory: Memory, settings: Settings) -> tuple[str, ...]:
    sentences = [
        f"`privacy.publish` publishes {document.path}, which is withheld by default. {reason}"
        for document in (memory.documents if settings.privacy.publish else ())
        if (reason := default_reason(document)) and not withheld_reason(document, settings)
    ]
    audit = settings.audit
    silences = Counter(silence.rule for silence in audit.silence)
    for rule in _SAFETY_RULES:
        if rule in audit.ignore:
            sentences.append(f"`audit.ignore` switches off the `{rule}` rule. Masking still applies.")
        elif (severity := audit.severity.get(rule, Severity.ERROR)) is not Severity.ERROR:
            sentences.append(f"`audit.severity` lowers the `{rule}` rule from an error to a {severity}.")
        if silences[rule]:
            sentences.append(f"`audit.silence` silences findings of the `{rule}` rule. Masking still applies.")
    if settings.site.index:
        sentences.append("`site.index` lets search engines list this site.")
    return tuple(sentences)
