"""Tables in Markdown and LaTeX. Where a text holds several, they are offered like sheets."""

import re

from ...text import tr
from .source import Source, chosen_sheet, source_of

Rows = list[list[str]]

_RULE_ROW = re.compile(r"(?m)^[ \t]*(?=[^\n]*\|)\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*\|?[ \t]*$")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_TABULAR = re.compile(
    rf"\\begin\{{(?:(?:tabularx|tabular\*|tabulary)\}}{_GROUP}|(?:tabular|longtable|array)\}})(?:\[\w\])?\s*{_GROUP}"
)
_NOT_CONTENT = re.compile(
    rf"\\(?:hline|toprule|midrule|bottomrule|addlinespace|endhead|endfirsthead|endfoot|endlastfoot)\b(?:\[[^\]]*\])?"
    rf"|\\(?:c(?:line|midrule)(?:\(\w*\))?|hhline|label|caption|cite\w*|tnote|footnote|textsuperscript|[hv]?phantom|"
    rf"(?:text|cell|row)?color(?:\[\w*\])?|[hv]space|rotatebox(?:\[[^\]]*\])?|multirow{_GROUP}|noalign)\*?{_GROUP}"
    rf"|\\multirow{_GROUP}\*"
)
_SYMBOLS = {"pm": "±", "bullet": "•", "circ": "◦", "dagger": "†", "uparrow": "↑", "downarrow": "↓", "times": "×"}
_SYMBOLS |= {"textpm": "±", "alpha": "α", "beta": "β", "gamma": "γ", "lambda": "λ", "epsilon": "ε", "sigma": "σ"}
_SYMBOLS |= {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "ell": "ℓ", "mu": "μ", "nu": "ν"}
_SYMBOLS |= {"textless": "<", "textgreater": ">", "textbar": "|"}


def markup_source(text: str, wanted: str | None, encoding: str) -> Source | None:
    opening = text[:200_000]
    if _TABULAR.search(opening) or len(re.findall(r"(?m)&.{0,2000}\\\\[ \t]*(?:\\hline)?$", opening[:20_000])) > 1:
        tables = _latex_tables(text)
    elif "|" in opening and _RULE_ROW.search(opening):
        tables = _markdown_tables(text)
    else:
        return None
    sheets = {tr("Table {n}", n=n): rows for n, rows in enumerate(tables, 1)}
    sheet = chosen_sheet(list(sheets), wanted)
    return source_of(lambda: sheets[sheet], len(sheets[sheet]), sheets=list(sheets), sheet=sheet, encoding=encoding)


def _markdown_tables(text: str) -> list[Rows]:
    def cells(line: str) -> list[str]:
        parts = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
        bare = (re.sub(r"<sup>.*?</sup>|</?(?:b|i|u|em|strong)>|\*\*|`", "", part.strip()) for part in parts)
        return [re.sub(r"\\(\W|_)", r"\1", re.sub(r"^(__|[_*])(.+)\1$", r"\2", cell)) for cell in bare]

    runs = re.findall(r"(?m)(?:^[^|\n]*\|.*\n?)+", text)
    return [
        [cells(line) for line in run.strip("\n").split("\n") if not _RULE_ROW.match(line)]
        for run in runs
        if _RULE_ROW.search(run)
    ]


def _latex_tables(text: str) -> list[Rows]:
    text = re.sub(r"(?<!\\)%.*", "", text)
    bodies = [re.split(r"\\end\{(?:tabul|longtable|array)", part)[0] for part in _TABULAR.split(text)[1:]] or [text]
    tables = [rows for body in bodies if (rows := _latex_rows(body))]
    # Weka numbers its columns, and names them in a second table.
    if len(tables) == 2 and all(re.fullmatch(r"\(\d+\)", row[0]) and len(row) == 2 for row in tables[1]):
        schemes = {number: scheme.split(" ")[0].rpartition(".")[2] for number, scheme in tables[1]}
        return [[[schemes.get(cell, cell) for cell in tables[0][0]], *tables[0][1:]]]
    return tables


def _latex_rows(body: str) -> Rows:
    rows: Rows = []
    for line in re.split(r"\\\\(?:\[[\d.\w -]*\])?|\\tabularnewline", _NOT_CONTENT.sub("", body)):
        row = []
        for cell in re.split(r"(?<!\\)&", line):
            span = re.search(rf"\\multicolumn\s*\{{(\d{{1,3}})\}}\s*{_GROUP}", cell)
            row += [_latex_text(cell.replace(span[0], "") if span else cell), *[""] * (int(span[1]) - 1 if span else 0)]
        if any(row[1:]):
            rows.append(row)
    if any("±" in row for row in rows):  # Mean, sign and spread stand in columns of their own under one heading.
        starts = sorted({0, *(i for i, cell in enumerate(rows[0]) if cell)})
        return [[" ".join(row[a:b]).strip() for a, b in zip(starts, [*starts[1:], None])] for row in rows]
    return rows


def _latex_text(cell: str) -> str:
    def piece(found: re.Match[str]) -> str:
        if found["command"]:
            return _SYMBOLS.get(found["command"], "")
        if found["escaped"]:
            return " " if found["escaped"] in ",;! " else found["escaped"]
        return " " if found[0] == "~" else ""

    cell = re.sub(r"\s*\\(?:times|cdot)\s*10\^\{?([-+]?\d+)\}?", r"e\1", cell)
    cell = re.sub(rf"(?<=\d)([$}}]*)\^(?:{_GROUP}|\\[a-zA-Z]+|.)", r"\1", cell) if re.search(r"\d\.\d", cell) else cell
    cell = re.sub(r"(?<=\d)([$}]*)_(?=\{?\s*(?:\\pm|\())", r"\1", cell)
    return " ".join(re.sub(r"\\(?P<command>[a-zA-Z]+)|\\(?P<escaped>.)|[${}~]", piece, cell).split())
