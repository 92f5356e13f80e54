"""One module for each part of the site. Each has `add_to(plan)`, which names its files and renders nothing."""
