"""Reads git history with a handful of plumbing commands for each repository."""
