"""Settings: their shape, and reading them from `recallboard.toml`."""

from recallboard.config.loading import FILE_NAME, load_settings, settings_for, settings_notice, settings_places
from recallboard.config.settings import Settings

__all__ = ["FILE_NAME", "Settings", "load_settings", "settings_for", "settings_notice", "settings_places"]
