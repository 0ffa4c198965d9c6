"""Reports and tables as LaTeX, and drawings as TikZ."""

import re
from collections.abc import Iterator, Sequence

from ..report.blocks import Block, Cell, Formula, Grid, Heading, Notice, Paragraph
from ..report.figures import LINE, Diagram, Dot, Drawing, Label, Plot, Shape
from ..report.plot_layout import DASHES
from ..text import Words, printable
from .document import narrowed
from .style import Style, drawing_of, estimate

_MATH = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΣΦΩ≤≥≈±×·−↓↑→▲▼●■✕✗√∞|<>",
        [
            r"\alpha",
            r"\beta",
            r"\gamma",
            r"\delta",
            r"\varepsilon",
            r"\zeta",
            r"\eta",
            r"\theta",
            r"\iota",
            r"\kappa",
            r"\lambda",
            r"\mu",
            r"\nu",
            r"\xi",
            r"\pi",
            r"\rho",
            r"\sigma",
            r"\tau",
            r"\upsilon",
            r"\phi",
            r"\chi",
            r"\psi",
            r"\omega",
            r"\Gamma",
            r"\Delta",
            r"\Theta",
            r"\Lambda",
            r"\Sigma",
            r"\Phi",
            r"\Omega",
            r"\le",
            r"\ge",
            r"\approx",
            r"\pm",
            r"\times",
            r"\cdot",
            r"-",
            r"\downarrow",
            r"\uparrow",
            r"\rightarrow",
            r"\blacktriangle",
            r"\blacktriangledown",
            r"\bullet",
            r"\blacksquare",
            r"\times",
            r"\times",
            r"\surd",
            r"\infty",
            r"|",
            r"<",
            r">",
        ],
    )
)
_ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        **{char: f"{{{char}}}" for char in "[]*`"},  # After \\ a bracket or a star would be read as its option.
        **{char: f"\\ensuremath{{{macro}}}" for char, macro in _MATH.items()},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        '"': r"\textquotedbl{}",
    }
)
_SCRIPTS = {"textsuperscript": ("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"), "textsubscript": ("₀₁₂₃₄₅₆₇₈₉ᵢ", "0123456789i")}


def escaped(text: Words) -> str:
    plain = re.sub("-(?=-)", "-{}", printable(str(text)).translate(_ESCAPES))
    for command, (small, normal) in _SCRIPTS.items():
        table = str.maketrans(small, normal)
        plain = re.sub(f"[{small}]+", lambda run, c=command, t=table: f"\\{c}{{{run[0].translate(t)}}}", plain)
    return plain


def _preamble(body: str, page: str) -> list[str]:
    chinese = re.search("[\u2e80-\u9fff\uff00-\uffef]", body)
    fonts = [r"\usepackage[scheme=plain]{ctex}"] if chinese else [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
    return [
        r"\documentclass{article}",
        rf"\usepackage[{page}]{{geometry}}",
        *fonts,
        r"\usepackage{amsmath,amssymb,booktabs,longtable,tikz}",
        r"\setlength{\parindent}{0pt}",
    ]


def tikz(drawing: Drawing, style: Style) -> str:
    line = style.line(drawing)
    colours = {ink: style.colour(ink)[1:].upper() for ink in dict.fromkeys(shape.ink for shape in drawing.shapes)}
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={line:.3f}bp, y=-{line:.3f}bp, line cap=round, line join=round, inner sep=0pt]",
            *(rf"\definecolor{{ink{ink}}}{{HTML}}{{{colour}}}" for ink, colour in colours.items()),
            rf"\useasboundingbox (0,0) rectangle ({drawing.width:.2f},{drawing.height:.2f});",
            *(_command(shape, line) for shape in drawing.shapes),
            r"\end{tikzpicture}",
        ]
    )


def _command(shape: Shape, line: float) -> str:
    ink = f"ink{shape.ink}"
    if isinstance(shape, Label):
        size, anchor = shape.size * line / LINE, {"left": "mid west", "centre": "mid", "right": "mid east"}[shape.align]
        font = rf"\sffamily\fontsize{{{size:.1f}}}{{{size:.1f}}}\selectfont" + r"\bfseries" * shape.strong
        options = f"anchor={anchor}, text={ink}, font={font}" + ", rotate=90" * shape.upright
        return rf"\node[{options}] at ({shape.at[0]:.2f},{shape.at[1] + 0.08:.2f}) {{{escaped(shape.text)}}};"
    if isinstance(shape, Dot):
        return rf"\fill[{ink}, opacity={shape.opacity:g}] ({shape.at[0]:.2f},{shape.at[1]:.2f}) circle ({shape.radius * line:.2f}bp);"
    path, width = " -- ".join(f"({x:.2f},{y:.2f})" for x, y in shape.points), shape.width * line
    if shape.fill:
        return rf"\fill[{ink}, opacity={shape.fill:.3g}] {path} -- cycle;"
    dashes = " ".join(
        f"{('on', 'off')[i % 2]} {length * width:.2f}bp" for i, length in enumerate(DASHES.get(shape.dash, ()))
    )
    return rf"\draw[{ink}, line width={width:.2f}bp, opacity={shape.opacity:g}{dashes and ', dash pattern='}{dashes}] {path};"


def tikz_file(drawing: Drawing, style: Style) -> str:
    """It compiles on its own, and can also be \\input into a document that loads tikz and amssymb."""
    picture, line = tikz(drawing, style), style.line(drawing)
    page = f"paperwidth={drawing.width * line + 2:.0f}bp, paperheight={drawing.height * line + 3:.0f}bp, margin=1bp"
    return "\n".join(
        [
            r"% Compile this file (Chinese needs XeLaTeX), or \input it into a document that loads tikz and amssymb.",
            r"\expandafter\ifx\csname @nodocument\endcsname\relax\def\foldwiseAlone#1{}\else\def\foldwiseAlone#1{#1}\fi",
            r"\foldwiseAlone{" + "\n".join([*_preamble(picture, page), r"\pagestyle{empty}\begin{document}"]) + "}%",
            picture + "%",
            r"\foldwiseAlone{\end{document}}%" + "\n",
        ]
    )


def _cell(cell: Cell) -> str:
    return rf"\textbf{{{escaped(cell.text)}}}" if cell.strong else escaped(cell.text)


def latex_table(grid: Grid, columns: str = "", environment: str = "tabular") -> str:
    rows = list(grid.rows)
    lines = [" & ".join(map(_cell, row)) + r" \\" for row in rows]
    lines[len(lines) - grid.closing_rows : len(lines) - grid.closing_rows] = [r"\midrule"] * bool(grid.closing_rows)
    columns = columns or "".join("r" if is_number else "l" for is_number in grid.numeric_columns)
    header = " & ".join(map(escaped, grid.header)) + r" \\"
    top = [r"\toprule", header, r"\midrule" + r"\endhead" * (environment == "longtable")]
    return "\n".join(
        [rf"\begin{{{environment}}}{{{columns}}}", *top, *lines, r"\bottomrule", rf"\end{{{environment}}}"]
    )


def _parts(block: Block, style: Style) -> Iterator[str]:
    match block:
        case Heading(text, 1):
            yield rf"{{\LARGE\bfseries {escaped(text)}\par}}\medskip"
        case Heading(text, 2):
            yield rf"\section*{{{escaped(text)}}}"
        case Heading(text):
            yield rf"\textbf{{{escaped(text)}}}\nopagebreak"
        case Paragraph(text, True):
            yield rf"{{\small {escaped(text)}\par}}"
        case Paragraph(text):
            yield escaped(text)
        case Notice(text):
            yield rf"\begin{{quote}}{escaped(text)}\end{{quote}}"
        case Formula(source, number):
            yield r"\begin{equation*}" + source + rf"\tag{{{number}}}" * bool(number) + r"\end{equation*}"
        case Grid():
            yield rf"\textbf{{{escaped(block.title)}}}\nopagebreak"
            for part, widths in narrowed(block, style.lines_across, estimate):
                sides = (r"\raggedleft" if is_number else r"\raggedright" for is_number in part.numeric_columns)
                columns = "".join(
                    rf">{{{side}\arraybackslash}}p{{{width * LINE * style.font_size - 6:.0f}bp}}"
                    for side, width in zip(sides, widths)
                )
                yield rf"{{\small {latex_table(part, columns, 'longtable')}}}"
            yield rf"{{\small {escaped(block.note)}\par}}"
        case Diagram() | Plot():
            drawing = drawing_of(block, style)
            fitted = Style(style.width * min(1, 600 / (drawing.height * style.line(drawing))), style.font_size)
            parts = [
                rf"\textbf{{{escaped(block.title)}}}",
                tikz(drawing, fitted),
                rf"{{\small {escaped(block.caption)}\par}}",
            ]
            yield "\\begin{minipage}{\\linewidth}\n" + "\\par\\smallskip\n".join(parts) + "\n\\end{minipage}"


def latex_report(blocks: Sequence[Block]) -> str:
    body = "\n\n".join(part for block in blocks for part in _parts(block, Style()))
    spacing = (
        r"\usepackage{array}\setlength{\parskip}{6pt}\setlength{\tabcolsep}{3pt}\setlength{\LTleft}{0pt}\raggedright"
    )
    opening = ["% With Chinese text, compile with XeLaTeX.", *_preamble(body, "a4paper, margin=19.5mm"), spacing]
    return "\n".join([*opening, r"\begin{document}", body, r"\end{document}", ""])
