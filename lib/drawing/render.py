"""A picture's marks as SVG, which the browser draws, and as PNG, for every other viewer.

matplotlib's own SVG is several times larger, fixes its colours, and has ids and styles that would
reach the whole page. Ours needs to know only lines, polygons and words.
"""

import html
import io
from collections.abc import Iterable
from functools import cache

import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from lib.arrays import Array
from lib.drawing.look import WIDTH, themed
from lib.drawing.plot import Picture
from lib.text import NO_MATH

EAST_ASIAN = ["Noto Sans CJK JP", "Malgun Gothic", "Microsoft YaHei", "Arial Unicode MS"]


def svg(marks: Iterable[Artist], height: int) -> str:
    """Heights are negated, because SVG counts downwards."""
    parts = []
    for mark in marks:
        if isinstance(mark, Text):
            parts.append(_words(mark))
        elif isinstance(mark, Line2D | PolyCollection) and (box := mark.get_clip_box()):
            (x0, y0), (x1, y1) = box.get_points().tolist()
            x, y, across, down = (f"{v:.0f}" for v in (x0, -y1, x1 - x0, y1 - y0))
            body = _polygons(mark) if isinstance(mark, PolyCollection) else _line(mark)
            place = f"x='{x}' y='{y}' width='{across}' height='{down}'"
            parts.append(f"<svg {place} viewBox='{x} {y} {across} {down}'>{body}</svg>")
        else:
            raise TypeError(
                f"A picture cannot draw a {type(mark).__name__} like this one. "
                "Make lines, dots, shapes and words with the methods of Plot."
            )
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 -{height} {WIDTH} {height}' "
        f"class='{NO_MATH}' aria-hidden='true' fill='none' style='display:block;"
        f"font-family:var(--jp-ui-font-family,sans-serif)'>{''.join(parts)}</svg>"
    )


@cache
def _css(colour: ColorType) -> str:
    return themed(to_hex(colour))


def _pixels(mark: Artist, points: ArrayLike) -> Array:
    """To a tenth of a pixel, or to a whole one where a crowd of points would make a long frame."""
    pixels = (mark.get_transform().transform(points) * [1, -1]).clip(-1e7, 1e7)
    return pixels.round(0 if mark.get_animated() and len(pixels) > 300 else 1)


def _path(points: Array) -> str:
    """Runs of points, with a new run after each NaN."""
    text = " ".join(f"{x:g} {y:g}" if x + y == x + y else "M" for x, y in points.tolist())
    return " ".join(f"M{run.strip()}" for run in text.split("M") if run.strip())


def _line(line: Line2D) -> str:
    points, colour = _pixels(line, line.get_xydata()), _css(line.get_color())
    shape, size = line.get_marker(), line.get_markersize()
    if not shape:
        dashes = ";stroke-dasharray:6 4" if line.is_dashed() else ""
        style = f"stroke:{colour};stroke-width:{line.get_linewidth()}{dashes}"
        return f"<path d='{_path(points)}' style='{style}'/>"
    places = [f"M{x:g} {y:g}" for x, y in points[np.isfinite(points).all(axis=1)].tolist()]
    style = f"stroke:{colour};stroke-width:2" if line.get_markeredgewidth() else f"fill:{colour}"
    if shape != "o":
        marker = MarkerStyle(shape)
        corners = marker.get_transform().transform(marker.get_path().vertices) * [size, -size]
        first, *rest = np.diff(corners, axis=0, prepend=0).round(1).tolist()
        step = f"m{first[0]:g} {first[1]:g}" + "".join(f" {x:g} {y:g}" for x, y in rest) + "z"
    elif line.get_markeredgewidth():
        step = f"m0 {-size / 2}a{size / 2} {size / 2} 0 1 0 .01 0"
    else:  # a stroke of no length, with round ends, is the shortest way to write a dot
        step, style = "h0", f"stroke:{colour};stroke-width:{size:.1f};stroke-linecap:round"
    return f"<path d='{''.join(place + step for place in places)}' style='{style}'/>"


def _polygons(shapes: PolyCollection) -> str:
    red, green, blue, fill = np.ravel(shapes.get_facecolor())
    colour = _css((red, green, blue))
    width = np.ravel(shapes.get_linewidth())[0]
    outlines = (_path(_pixels(shapes, path.vertices)[:-1]) for path in shapes.get_paths())
    body = "".join(f"<path d='{outline}z'/>" for outline in outlines if outline)
    style = f"fill:{colour};fill-opacity:{fill};stroke:{colour};stroke-width:{width}"
    return f"<g style='{style}'>{body}</g>"


def _words(words: Text) -> str:
    x, y = _pixels(words, words.get_position())
    anchor = {"left": "start", "center": "middle", "right": "end"}[words.get_horizontalalignment()]
    angle = words.get_rotation()
    turn = f" transform='rotate({-angle:g} {x} {y})'" if angle else ""
    style = f"fill:{_css(words.get_color())};font-size:{words.get_fontsize():g}px"
    text = html.escape(words.get_text())
    return f"<text x='{x}' y='{y}' text-anchor='{anchor}' style='{style}'{turn}>{text}</text>"


def png(picture: Picture) -> bytes:
    """In few colours, which keeps the saved notebooks small."""
    renderer, marks = RendererAgg(WIDTH, picture.height, 72), picture.marks()
    for mark in marks:
        if not isinstance(mark, Text):
            mark.draw(renderer)
    drawn = Image.fromarray(np.asarray(renderer.buffer_rgba()))
    paper = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn).convert("RGB")
    for mark in marks:
        if isinstance(mark, Text):
            _print(mark, paper)
    paper.quantize(64, Image.Quantize.FASTOCTREE).save(stream := io.BytesIO(), "png")
    return stream.getvalue()


def _print(words: Text, paper: Image.Image) -> None:
    """Pillow sets words several times sooner than matplotlib does."""
    x, y = _pixels(words, words.get_position()) + [0, paper.height]
    text, colour = " ".join(words.get_text().split()), to_hex(words.get_color())
    font = _font(float(words.get_fontsize()), is_east_asian=max(text, default="") > "\u3000")
    anchor = {"left": "ls", "center": "ms", "right": "rs"}[words.get_horizontalalignment()]
    if not (angle := words.get_rotation()):
        return ImageDraw.Draw(paper).text((x, y), text, colour, font, anchor)
    stencil = Image.new("L", (WIDTH, WIDTH))  # on which it stands in the middle, and is turned
    ImageDraw.Draw(stencil).text((WIDTH / 2, WIDTH / 2), text, 255, font, anchor)
    paper.paste(colour, (round(x - WIDTH / 2), round(y - WIDTH / 2)), stencil.rotate(angle))


@cache
def _font(size: float, is_east_asian: bool) -> ImageFont.FreeTypeFont:
    families = [*EAST_ASIAN, "DejaVu Sans"] if is_east_asian else ["DejaVu Sans"]
    wanted = font_manager.FontProperties(family=families, weight=400, style="normal")
    path = font_manager.findfont(wanted)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
