"""The team's score as an SVG badge."""

from recallboard.model.report import Report

_LABEL = "memory health"
_LABEL_WIDTH = 94
_BANDS = ((90, "#1a7f37"), (50, "#9a6700"), (0, "#cf222e"))
_UNKNOWN = "#6e7781"


def badge(report: Report) -> str:
    score = report.score().value
    value = "unknown" if score is None else f"{score}/100"
    colour = _UNKNOWN if score is None else next(colour for floor, colour in _BANDS if score >= floor)
    value_width = 7 * len(value) + 12
    width = _LABEL_WIDTH + value_width
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{_LABEL}: {value}">
<title>{_LABEL}: {value}</title>
<clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)">
<rect width="{_LABEL_WIDTH}" height="20" fill="#444d56"/>
<rect x="{_LABEL_WIDTH}" width="{value_width}" height="20" fill="{colour}"/>
</g>
<g fill="#fff" text-anchor="middle" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{_LABEL_WIDTH / 2}" y="14">{_LABEL}</text>
<text x="{_LABEL_WIDTH + value_width / 2}" y="14">{value}</text>
</g>
</svg>
"""
