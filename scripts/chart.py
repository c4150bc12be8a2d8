"""A grouped horizontal bar chart as SVG."""

from html import escape

COLOURS = ["#2166cc", "#8db4ee", "#e34a33", "#9aa0a8"]
WIDTH, LEFT, RIGHT, BAR, GROUP_GAP = 720, 170, 90, 17, 34


def bar_chart(unit: str, series: list[str], groups: dict[str, list[float]]) -> str:
    scale = (WIDTH - LEFT - RIGHT) / max(max(values) for values in groups.values())
    parts, y = [], 0
    for title, values in groups.items():
        y += GROUP_GAP
        parts.append(f'<text x="12" y="{y - 8}" font-weight="bold">{escape(title)}</text>')
        for name, value, colour in zip(series, values, COLOURS, strict=True):
            length, baseline = value * scale, y + BAR - 5
            parts.append(f'<text x="{LEFT - 8}" y="{baseline}" text-anchor="end">{escape(name)}</text>')
            parts.append(
                f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{BAR - 3}" fill="{colour}"/>'
            )
            parts.append(
                f'<text x="{LEFT + length + 6:.1f}" y="{baseline}">{value:.3g} {escape(unit)}</text>'
            )
            y += BAR
    size = f'width="{WIDTH}" height="{y + 12}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n"])
