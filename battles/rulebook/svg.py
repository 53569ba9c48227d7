"""A figure as SVG. Colours are attributes, for print, and the site's themes override them."""

from dataclasses import dataclass
from html import escape

from battles import art
from battles.engine.core.figures import (
    ROW_HEIGHT,
    Area,
    Figure,
    HexGrid,
    Label,
    Line,
    Point,
    Shape,
    Token,
    hex_centre,
)

WIDTH = 400
COLOURS = {
    "ink": "#16222e",
    "faint": "#8796a5",
    "accent": "#e0a010",
    "a": "#0d5c8f",
    "b": "#c24e10",
}


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    svg: str


def draw(figure: Figure) -> Picture:
    pen = _Pen(figure)
    height = (figure.window[3] - figure.window[1]) * pen.scale
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:.0f}" '
        'font-family="Fira Sans, sans-serif" font-size="14" text-anchor="middle" '
        f'stroke-linejoin="round">{"".join(map(pen.shape, figure.shapes))}</svg>'
    )
    return Picture(figure.title, figure.caption, svg)


class _Pen:
    def __init__(self, figure: Figure) -> None:
        self.west, _, east, self.north = figure.window
        self.scale = WIDTH / (east - self.west)

    def shape(self, shape: Shape) -> str:
        if isinstance(shape, HexGrid):
            return f'<g class="faint" color="{COLOURS["faint"]}">{self._grid(shape)}</g>'
        return f'<g class="{shape.tone}" color="{COLOURS[shape.tone]}">{self._mark(shape)}</g>'

    def _mark(self, shape: Line | Area | Label | Token) -> str:
        match shape:
            case Line(points, _, dashed):
                dashes = ' stroke-dasharray="3 4"' if dashed else ""
                return f'<path d="{self._path(points)}" {_stroked(1.2 if dashed else 2)}{dashes}/>'
            case Area(points):
                paint = 'fill="currentColor" fill-opacity=".22" stroke="currentColor"'
                return f'<path d="{self._path(points)}Z" {paint} stroke-width=".8"/>'
            case Label(at, text):
                place = f'transform="translate({self._at(at)})" y="5"'
                return f'<text {place} fill="currentColor">{escape(text)}</text>'
            case _:
                return self._token(shape)

    def _token(self, token: Token) -> str:
        pose, size = token.pose, token.size * self.scale / 100
        place = f"translate({self._at((pose.x, pose.y))}) rotate({90 - pose.heading:.1f})"
        return (
            f'<path transform="{place} scale({size:.3f})" fill="currentColor" '
            f'opacity="{0.4 if token.ghost else 1}" d="{art.silhouette(token.silhouette).hull}"/>'
        )

    def _grid(self, grid: HexGrid) -> str:
        """Each row is one outline repeated, which compresses to almost nothing."""
        half, slope = self.scale / 2, self.scale * ROW_HEIGHT / 3
        x, y, side = f"{half:.2f}", f"{slope:.2f}", f"{2 * slope:.2f}"
        one = f"l{x}-{y} {x} {y}v{side}l-{x} {y}-{x}-{y}zm{2 * half:.3f} 0"
        starts = (hex_centre(0, row) for row in range(grid.rows))
        rows = (
            f"M{self._at((east - 0.5, north + ROW_HEIGHT / 3))}{one * grid.columns}"
            for east, north in starts
        )
        return f'<path d="{"".join(rows)}" {_stroked(0.5)} opacity=".7"/>'

    def _path(self, points: tuple[Point, ...]) -> str:
        return "M" + "L".join(map(self._at, points))

    def _at(self, point: Point) -> str:
        x, y = point
        return f"{(x - self.west) * self.scale:.1f} {(self.north - y) * self.scale:.1f}"


def _stroked(width: float) -> str:
    return f'fill="none" stroke="currentColor" stroke-width="{width}"'
