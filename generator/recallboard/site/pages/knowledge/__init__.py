"""What the agents know, by subject."""

from recallboard.site.pages.knowledge.catalogue import Catalogue, Subject
from recallboard.site.pages.knowledge.items import KINDS, Item

__all__ = ["KINDS", "Catalogue", "Item", "Subject"]
