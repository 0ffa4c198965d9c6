"""The Learn and Help menus' work: lessons over their live examples, and the classroom aids."""

from typing import TYPE_CHECKING

from ..core.classroom.lessons import LESSONS
from ..core.data.project import Aid, AidOptions, Item
from ..core.examples import EXAMPLES
from ..core.text import Words, _

if TYPE_CHECKING:
    from .window import Window

AIDS: dict[str, Words] = {
    "demonstration": _("False alarms"),
    "exercise": _("Exercises"),
    "critical": _("Critical values"),
    "help": _("Help and glossary"),
}


def open_aid(window: "Window", kind: str) -> None:
    document = window.document
    found = (i for i, item in enumerate(document.project.items) if isinstance(item, Aid) and item.options.kind == kind)
    if (index := next(found, None)) is None:
        document.add(Aid(str(AIDS[kind]), AidOptions(kind)), is_work=False)  # pyright: ignore[reportArgumentType]
    else:
        document.show(index)


def open_lesson(window: "Window", number: int) -> None:
    lesson = LESSONS[number]

    def show(item: Item) -> None:
        window.document.add(item, is_work=False)
        text = _("{title}. {text}\nTry: {exercise}", title=lesson.title, text=lesson.text, exercise=lesson.exercise)
        following = [(_("Next lesson"), lambda: open_lesson(window, number + 1))] * (number + 1 < len(LESSONS))
        window.banners.say(text, buttons=following, key="lesson")

    window.tasks.run(EXAMPLES[lesson.example].load, show)
