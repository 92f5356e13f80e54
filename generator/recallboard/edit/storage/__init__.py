"""Changes files without losing anything: byte for byte, under a lock, and whole or not at all."""

from recallboard.edit.storage.locking import locked
from recallboard.edit.storage.privacy import Privacy, make_private
from recallboard.edit.storage.saving import changed_meanwhile, real_location, save
from recallboard.edit.storage.textfile import TextFile

__all__ = ["Privacy", "TextFile", "changed_meanwhile", "locked", "make_private", "real_location", "save"]
