"""One rule a file. Its docstring is its page, and its `check(subject)` yields the problems that it finds."""
