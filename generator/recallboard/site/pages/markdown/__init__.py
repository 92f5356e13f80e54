"""Turns untrusted Markdown into HTML, as GitHub would but with a note's own HTML shown as text."""

from recallboard.site.pages.markdown.links import Resolver, fragment_anchor, heading_lines
from recallboard.site.pages.markdown.margin import Mark
from recallboard.site.pages.markdown.render import render_document, render_excerpt, render_inline, render_page

__all__ = [
    "Mark",
    "Resolver",
    "fragment_anchor",
    "heading_lines",
    "render_document",
    "render_excerpt",
    "render_inline",
    "render_page",
]
