"""Frozen records that pass between the stages.

Paths use `/` and are relative to the PATH given. Lines count from 1 and spans include both ends.
"""
