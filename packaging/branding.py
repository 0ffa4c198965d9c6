"""The icon and the version, in the forms that Windows and macOS ask for."""

import struct
from pathlib import Path
from typing import Any


def _png(svg: Path, size: int) -> bytes:
    from PySide6.QtCore import QBuffer, QSize
    from PySide6.QtGui import QImageReader, QImageWriter

    reader, buffer = QImageReader(str(svg)), QBuffer()
    reader.setScaledSize(QSize(size, size))
    if not QImageWriter(buffer, b"png").write(reader.read()):
        raise ValueError(f"Cannot draw {svg}: {reader.errorString()}")
    return bytes(buffer.data().data())


def write_ico(svg: Path, target: Path) -> str:
    images = {size: _png(svg, size) for size in (16, 20, 24, 32, 40, 48, 64, 256)}
    head, offset = struct.pack("<3H", 0, 1, len(images)), 6 + 16 * len(images)
    for size, image in images.items():
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    target.write_bytes(head + b"".join(images.values()))
    return str(target)


def write_icns(svg: Path, target: Path) -> str:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    sizes = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    target.write_bytes(chunk(b"icns", b"".join(chunk(kind, _png(svg, size)) for kind, size in sizes.items())))
    return str(target)


def windows_version(version: str) -> Any:
    """What Explorer shows under Properties, and Task Manager as the program's name."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(part) for part in version.split(".") if part.isdigit()), 0, 0, 0)[:4]
    texts = dict.fromkeys(("ProductName", "FileDescription"), "Foldwise")
    texts |= dict.fromkeys(("ProductVersion", "FileVersion"), version)
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(f"{english:04X}{unicode:04X}", [info.StringStruct(*pair) for pair in texts.items()])
    translation = info.VarFileInfo([info.VarStruct("Translation", [english, unicode])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), translation])
