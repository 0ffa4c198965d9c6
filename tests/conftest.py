"""Keeps the tests off the screen, in English, and away from the user's own settings."""

import os
import tempfile

# Set on import, because Qt reads these once, before any fixture runs.
_home = tempfile.TemporaryDirectory(prefix="foldwise-tests-", ignore_cleanup_errors=True)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"
os.environ["XDG_CONFIG_HOME"] = os.path.join(_home.name, "config")
os.environ["XDG_DATA_HOME"] = os.path.join(_home.name, "data")
