"""Bounds on input. Past one, a file is skipped or shown as plain text, with the reason."""

FILE_BYTES = 32 * 2**20
FILES = 200_000
FOLDER_DEPTH = 40
NESTING = 100
MARKUP = 500_000
PLAIN_LINES = 10_000
TABLE_CELLS = 200_000
FRONT_MATTER_CHARACTERS = 200_000
YAML_ALIASES = 100
