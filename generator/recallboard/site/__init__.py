"""Puts the pages somewhere: a folder, a local server, or a MkDocs site. The only importer of MkDocs."""
