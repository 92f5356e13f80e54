"""The commands that act on memory: start it, write, recall, promote and clean."""
