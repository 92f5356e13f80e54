"""The report as text, JSON, SARIF, annotations and Markdown, and the files that put it to work in CI."""
