"""Text that is translated when it is shown, so one report serves every language."""

import gettext
import locale
import os
import re
from collections.abc import Callable, Iterable

from ..resources import FOLDER

LANGUAGES = {"en": "English", "zh": "中文"}
_BETWEEN_CHINESE = re.compile("(?<=[\u3001-\u9fff\uff01-\uff5e])\0(?=[\u3001-\u9fff\uff01-\uff5e])")
_catalogue, _language = gettext.NullTranslations(), "en"


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    spelled = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "zh" if spelled.lower().startswith(("zh", "chinese")) else "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _catalogue, _language
    _language = code
    _catalogue = gettext.translation("foldwise", FOLDER / "locale", [code], fallback=True)


class Text:
    def __init__(self, render: Callable[[], str]) -> None:
        self._render = render

    def __str__(self) -> str:
        return self._render()

    def __repr__(self) -> str:
        return repr(str(self))


Words = str | Text
"""A plain `str` is the user's own text, or a number, and is never translated."""


def _filled(template: str, /, **values: object) -> str:
    """Chinese puts a space around Latin words, but none between its own."""
    marked = template.replace(" {", "\0{").replace("} ", "}\0")
    return _BETWEEN_CHINESE.sub("", marked.format(**values)).replace("\0", " ")


def _(source: str, /, **values: object) -> Text:
    return Text(lambda: _filled(_catalogue.gettext(source), **values))


def plural(one: str, many: str, n: int, /, **values: object) -> Text:
    return Text(lambda: _filled(_catalogue.ngettext(one, many, n), n=f"{n:,}", **values))


def tr(source: str, /, **values: object) -> str:
    """Translate now, for widgets."""
    return str(_(source, **values))


def printable(text: str) -> str:
    """Users' names can hold control characters, which no document or terminal should get."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def joined(parts: Iterable[Words], separator: Words = " · ") -> Text:
    kept = list(parts)
    return Text(lambda: str(separator).join(filter(None, map(str, kept))))


def sentences(parts: Iterable[Words]) -> Text:
    kept = joined(parts, " ")
    return Text(lambda: str(kept).replace("。 ", "。"))


def listed(names: Iterable[Words], most: int | None = None) -> Words:
    """As in "A, B and C", or with `most=2`, "A, B and 3 others"."""
    items = list(names)
    if most is not None and len(items) > most + 1:
        items = [*items[:most], plural("{n} other", "{n} others", len(items) - most)]
    if len(items) < 2:
        return items[0] if items else ""
    return _("{some} and {last}", some=joined(items[:-1], _(", ")), last=items[-1])
