"""Says which default protections the settings lift, for the page that lists what was withheld."""

from collections import Counter

from recallboard.config.settings import Settings
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import DEFAULT_SEVERITY, Severity
from recallboard.privacy.policy import default_reason, is_named
from recallboard.privacy.redaction import conversation_lines

_SAFETY_RULES = ("secret", "hidden-text", "injection")


def safeguards_off(memory: Memory, settings: Settings) -> tuple[str, ...]:
    sentences = [
        f"`privacy.publish` publishes {document.path}. {reason}"
        for document in memory.documents
        if is_named(settings.privacy.publish, document.path, document.layer)
        and (reason := _lifted(document))
        and not document.withheld
    ]
    audit = settings.audit
    silences = Counter(silence.rule for silence in audit.silence)
    for rule in _SAFETY_RULES:
        if rule in audit.ignore:
            sentences.append(f"`audit.ignore` switches off the `{rule}` rule. Masking still applies.")
        elif (severity := audit.severity.get(rule, Severity.ERROR)) not in (Severity.ERROR, DEFAULT_SEVERITY[rule]):
            usual = "an error" if DEFAULT_SEVERITY[rule] is Severity.ERROR else "a warning"
            sentences.append(f"`audit.severity` lowers the `{rule}` rule from {usual} to a {severity}.")
        if silences[rule]:
            sentences.append(f"`audit.silence` silences findings of the `{rule}` rule. Masking still applies.")
    if settings.site.index:
        sentences.append("`site.index` lets search engines list this site.")
    return tuple(sentences)


def _lifted(document: Document) -> str:
    holds_conversation = document.private_lines and conversation_lines(document)
    return default_reason(document) or ("It holds a conversation." if holds_conversation else "")
