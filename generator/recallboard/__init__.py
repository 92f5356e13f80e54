"""Audit the Markdown memory of AI agents and publish it as a static site."""
