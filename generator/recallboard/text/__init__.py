"""Small readers of raw text that several stages share."""
