"""The colours behind the inks. The first seven hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from .figures import Ink

_HUES = {
    False: (
        "#0072b2",
        "#d55e00",
        "#009e73",
        "#cc79a7",
        "#e69f00",
        "#56b4e9",
        "#332288",
        "#999933",
        "#882255",
        "#666666",
    ),
    True: (
        "#4aa3df",
        "#f5853f",
        "#2fc497",
        "#e39bc4",
        "#f2b632",
        "#9fd8f7",
        "#a69bf0",
        "#c9c95a",
        "#e0709f",
        "#aaaaaa",
    ),
}
_ROLES = {
    "text": ("#1c2128", "#e6e8eb"),
    "muted": ("#626b76", "#a0a7b0"),
    "faint": ("#e3e6ea", "#363a40"),
    "paper": ("#ffffff", "#1c1e22"),
    "accent": ("#1565c0", "#6cb2f5"),
    "alert": ("#c2410c", "#fb923c"),
}


def colour_of(ink: Ink, dark: bool = False) -> str:
    return _HUES[dark][ink % len(_HUES[dark])] if isinstance(ink, int) else _ROLES[ink][dark]
