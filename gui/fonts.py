"""The typefaces, of which each system has some."""

# Latin first: with a CJK font first, text copied from a PDF loses its digits. Then Chinese, not Japanese, forms.
FAMILIES = [
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "DejaVu Sans",
    "Microsoft YaHei UI",
    "PingFang SC",
    "Noto Sans CJK SC",
]
