"""Class labels that are spelled differently but mean the same."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from ..arrays import Ints
from .labels import Coder


def _plain(label: str) -> str:
    text = unicodedata.normalize("NFKC", label).strip().replace("−", "-")
    whole, point, zeros = text.removeprefix("+").replace(",", ".").partition(".")
    return whole if whole.removeprefix("-").isdecimal() and (not point or set(zeros) == {"0"}) else text


def shared_classes(truth: Sequence[str], predicted: Sequence[str]) -> tuple[tuple[str, ...], Ints, Ints]:
    """One list of classes, and where both lists' labels stand in it.

    1.0 is 1, and TRUE is True unless the true labels themselves differ only in case.
    """
    true = [_plain(label) for label in truth]
    known, by_case = set(true), {label.casefold(): label for label in true}
    if {"0", "1"} & known:
        by_case = {"false": "0", "true": "1"} | by_case
    elif {"false", "true"} & set(by_case):
        by_case = {"0": by_case.get("false", "0"), "1": by_case.get("true", "1")} | by_case
    said = [label if label in known else by_case.get(label.casefold(), label) for label in map(_plain, predicted)]
    coder = Coder()
    true_codes, said_codes = coder.encode(true), coder.encode(said)
    return coder.names, np.asarray(true_codes), np.asarray(said_codes)
