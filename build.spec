# `pyinstaller build.spec` makes the standalone folder dist/foldwise/.

import re
import shutil
from pathlib import Path

# PyInstaller cannot see the editable install, so the four folders are laid out as the package they install as.
source = Path(workpath, "src")
package = source / "foldwise"
shutil.rmtree(source, ignore_errors=True)
for folder in ("cli", "core", "gui", "resources"):
    shutil.copytree(Path(SPECPATH, folder), package / folder, ignore=shutil.ignore_patterns("__pycache__"))
(package / "__init__.py").touch()
entry = source / "start.py"
entry.write_text("from foldwise.cli.main import main\n\nraise SystemExit(main())\n")

modules = [".".join(path.relative_to(source).with_suffix("").parts) for path in package.rglob("[!_]*.py")]
resources = [
    (str(path), str(path.parent.relative_to(source)))
    for path in (package / "resources").rglob("*")
    if path.is_file() and path.suffix not in (".py", ".po", ".pot")
]

# pyqtgraph imports QtOpenGL and QtOpenGLWidgets, so those stay.
UNUSED_MODULES = [
    *("tkinter", "pandas", "matplotlib", "PIL", "IPython", "OpenGL", "h5py", "numba", "cupy"),
    *("pytest", "_pytest", "hypothesis", "setuptools", "pkg_resources"),
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "pyqtgraph.jupyter"),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "Qml", "Quick", "Sql", "UiTools", "Xml")),
    "scipy.io",
]
UNUSED_FILES = re.compile(
    r"""plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)
    | plugins/imageformats/(?!(lib)?q(svg|ico)\.)
    | plugins/platformthemes/libqgtk3 | virtualkeyboard
    | Qt6(EglFS|Network|Pdf|Qml|Quick)
    | translations/(?!qtbase_zh_CN)[^/]*\.qm$
    | opengl32sw\.dll
    # Windows has its own; a build under Wine would bundle stand-ins.
    | (^|/)(icu[^/]*|mscms|ucrtbase)\.dll$""",
    re.VERBOSE | re.IGNORECASE,
)

analysis = Analysis([str(entry)], [str(source)], datas=resources, hiddenimports=modules, excludes=UNUSED_MODULES)


def used(files):
    return [file for file in files if not any(UNUSED_FILES.search(Path(path).as_posix()) for path in file[:2])]


def without_orphans(binaries):
    """Drops the system libraries that only unused plugins asked for, such as GTK and all that it links to."""
    from PyInstaller.depend.bindepend import get_imports

    system = {
        name: path for name, path, kind in binaries if kind == "BINARY" and re.match(r"lib(?!python)[^/]*\.so", name)
    }
    waiting = [path for name, path, _kind in binaries if name not in system]
    while waiting and system:
        waiting += [system.pop(name) for name, _path in get_imports(waiting.pop()) if name in system]
    return [binary for binary in binaries if binary[0] not in system]


# A console program, because the same file is the command line.
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="foldwise", hide_console="hide-early")
COLLECT(program, without_orphans(used(analysis.binaries)), used(analysis.datas), name="foldwise")
