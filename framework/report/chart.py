"""One year's times as an SVG bar chart, on a logarithmic axis."""

import math
from collections.abc import Mapping

from ..bench.summary import Summary
from ..puzzle import days_in

# An image is not told the theme of the page that shows it, so each colour is one that reads on white and on black.
INK, BAR = "#768390", "#2f81f7"
WIDTH, HEIGHT = 720, 220
LEFT, RIGHT, TOP, BOTTOM = 56, 716, 34, 196


def chart(year: int, days: Mapping[int, Summary]) -> str:
    powers = [math.log10(max(summary.total, 10)) for summary in days.values()]
    low, high = math.ceil(min(powers) - 1.1), math.floor(max(powers)) + 1  # so that the least bar can be seen
    low, slot = max(low, 0), (RIGHT - LEFT) / days_in(year)

    def level(power: float) -> float:
        return round(BOTTOM - (power - low) / (high - low) * (BOTTOM - TOP), 1)

    heading = f"{year}: the time of each day, on a logarithmic scale"
    if any(summary.caveats for summary in days.values()):
        heading += ". A hollow bar is not the whole day on its real input"
    shapes = [f"<title>{heading}</title>", f'<text x="{LEFT}" y="16">{heading}</text>']
    for line in range(low, high + 1):
        shapes.append(f'<path d="M{LEFT} {level(line)}H{RIGHT}" stroke="{INK}" stroke-opacity="0.35"/>')
        shapes.append(f'<text x="{LEFT - 8}" y="{level(line)}" dy="4" text-anchor="end">{_tick(line)}</text>')
    for day in range(1, days_in(year) + 1):
        shapes.append(f'<text x="{LEFT + (day - 0.5) * slot:.1f}" y="{BOTTOM + 17}" text-anchor="middle">{day}</text>')
    for (day, summary), power in zip(days.items(), powers):
        paint = f'fill="none" stroke="{BAR}" stroke-width="1.5"' if summary.caveats else f'fill="{BAR}"'
        size = f'width="{0.64 * slot:.1f}" height="{BOTTOM - level(power):.1f}"'
        shapes.append(f'<rect x="{LEFT + (day - 0.82) * slot:.1f}" y="{level(power)}" {size} rx="2" {paint}/>')
    frame = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
    style = f'font-family="system-ui, sans-serif" font-size="12" fill="{INK}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {frame} {style}>', *shapes, "</svg>", ""])


def _tick(power: int) -> str:
    """Ten to this power, in nanoseconds."""
    unit = min(power // 3, 3)
    return f"{10 ** (power - 3 * unit)} {('ns', 'µs', 'ms', 's')[unit]}"
