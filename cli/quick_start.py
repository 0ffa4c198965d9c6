"""A shortcut for a process that only compares, and then ends."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any


def load_only_scipys_ufuncs() -> None:
    """The tests need only the compiled functions of scipy.special, and the rest takes a third of a whole run to load.

    The package is left unfinished, and finishes itself if anything else is asked of it.
    """
    if "scipy.special" in sys.modules or not (spec := find_spec("scipy.special")) or not (loader := spec.loader):
        return
    package = sys.modules[spec.name] = module_from_spec(spec)
    try:
        ufuncs = import_module("scipy.special._ufuncs")
    except ImportError:  # A later scipy may be laid out differently.
        del sys.modules[spec.name]
        return

    def attribute(name: str) -> Any:
        if name in ufuncs.__all__:
            return getattr(ufuncs, name)
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = attribute
