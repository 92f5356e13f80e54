"""A page for each published document. A SKILL.md's page is its skill's."""

from dataclasses import dataclass

from recallboard import cache
from recallboard.model.document import Document
from recallboard.site.pages.images import shown_images
from recallboard.site.pages.note_context import NoteContexts
from recallboard.site.pages.note_page import NoteContext, note_body, note_page, note_text
from recallboard.site.pages.plan import Page, Plan


@dataclass(frozen=True, slots=True)
class PlannedNote:
    """Renders the page when called. The same document and `context()` always give the same page."""

    document: Document
    contexts: NoteContexts

    def context(self) -> NoteContext:
        return self.contexts.of(self.document)

    def __call__(self) -> Page:
        return self.render(self.context())

    def render(self, context: NoteContext) -> Page:
        return note_page(self.document, context, note_body(self.document, context.body))


def add_to(plan: Plan) -> None:
    view, contexts = plan.view, plan.shared(NoteContexts)
    for document in view.memory.documents:
        if document.url and document.path not in view.skills:
            plan.pages[document.url] = PlannedNote(document, contexts)
    plan.files.update((url, file.read_bytes) for url, file in shown_images(view.memory))


def document_values(plan: Plan, document: Document) -> dict[str, object]:
    """For a page that shows a document among other things, with the macros of `parts/document.html`."""
    context = plan.shared(NoteContexts).of(document)
    body = cache.cached(
        "note body", lambda: (cache.digest_of(document), context.body), str, lambda: note_body(document, context.body)
    )
    return {"document": document, "text": note_text(document, context, body)}
