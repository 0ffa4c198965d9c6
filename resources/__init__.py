"""Files that ship with the program: examples, icons and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent
