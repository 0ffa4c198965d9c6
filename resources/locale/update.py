"""Brings the catalogues up to date with the source, compiles them, and prints what is still untranslated.

python resources/locale/update.py
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import generate_po, read_po

FOLDER = Path(__file__).resolve().parent
SOURCES = [FOLDER.parents[1] / name for name in ("cli", "core", "gui")]
KEYWORDS = {"_": 1, "tr": 1, "plural": 2}  # how many of the first arguments are text
HEADERS = ("Language", "Plural-Forms", "Content-Type")

Source = str | tuple[str, ...]


class Catalogue(Catalog):
    """Has no dates or names in its header, so that the same messages always make the same bytes."""

    def __init__(self, code: str) -> None:
        super().__init__(code, header_comment="", fuzzy=False)

    @property
    def mime_headers(self) -> list[tuple[str, str]]:  # pyright: ignore[reportIncompatibleMethodOverride]
        return [(name, value) for name, value in super().mime_headers if name in HEADERS]


def messages_in(code: str) -> Iterator[Source]:
    """From the syntax tree, because Babel's own extractor loses messages that are arguments of other messages."""
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if count := isinstance(call.func, ast.Name) and KEYWORDS.get(call.func.id):
            texts = tuple(str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant))
            if len(texts) == count:
                yield texts if count > 1 else texts[0]


def extracted() -> list[Source]:
    """Every message, file by file, so that a translator meets related ones together."""
    paths = sorted((path for folder in SOURCES for path in folder.rglob("*.py")), key=lambda path: path.parts)
    return list(dict.fromkeys(source for path in paths for source in messages_in(path.read_text("utf-8"))))


def updated(path: Path) -> Catalogue:
    """The source's present messages, with the translations and comments that this .po file has for them."""
    old, new = read_po(io.BytesIO(path.read_bytes())), Catalogue(path.parents[1].name)
    for source in extracted():
        known = old.get(source)
        if known is None or known.fuzzy or known.id != source:
            known = Message(source)
        # Babel takes "95% interval" for a printf format.
        new.add(source, known.string, user_comments=known.user_comments).flags.clear()
    return new


def untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id and not all(forms(message.string))]


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """The singular and the plurals, or the only form."""
    return list(text) if isinstance(text, tuple | list) and text else [str(text or "")]


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def catalogues() -> list[Path]:
    return sorted(FOLDER.glob("*/LC_MESSAGES/foldwise.po"))


def main() -> int:
    missing = 0
    for path in catalogues():
        catalogue = updated(path)
        text = "".join(generate_po(catalogue, no_location=True, width=0))
        path.write_text(text.strip() + "\n", "utf-8", newline="\n")
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        for message in untranslated(catalogue):
            print(f"{catalogue.locale}: {message.id!r}")
            missing += 1
    print(f"{missing} untranslated")
    return int(missing > 0)


if __name__ == "__main__":
    sys.exit(main())
