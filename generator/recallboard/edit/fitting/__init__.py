"""Brings start-up files under their limits, by moving text to topic files that they link to."""

from recallboard.edit.fitting.fitter import Fitter

__all__ = ["Fitter"]
