"""What the SVG says, for marks that are drawn again, turned, or of an unknown kind."""

import io
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.patches import Circle
from PIL import Image

from lib.drawing import render
from lib.drawing.look import LINE, RESIDUAL
from lib.drawing.plot import Picture

TRIANGLE = [[(0, 0), (1, 0), (1, 1)]]


def blank():
    picture = Picture(200)
    return picture, picture.plot((50, 650), (0, 1), (0, 1))


def svg(picture):
    return render.svg(picture.marks(), picture.height)


def plain(plot):
    plot.curve("curve", [0, 1], [0, 1], LINE, 1)
    plot.dots("dots", 0.5, 0.5, LINE)
    plot.shapes("shape", TRIANGLE, LINE)
    plot.words("words", "one", (0, 0))
    plot.curve("only here", [0, 1], [1, 0])


def fancy(plot):
    plot.shapes("shape", TRIANGLE, RESIDUAL, fill=1, edge=3)
    plot.curve("curve", [0, 1], [0, 1], RESIDUAL, 4, dashed=True)
    plot.words("words", "two", (0, 0), colour=RESIDUAL, align="left", size=20, turn=90)
    plot.dots("dots", 0.5, 0.5, RESIDUAL, shape="D", hollow=True)


def after(*frames):
    picture, plot = blank()
    plot.line("fixed", 0.5, 0)
    for draw in frames:
        with picture.frame():
            draw(plot)
    return svg(picture)


def test_a_frame_owes_nothing_to_the_one_before():
    assert after(plain, fancy) == after(fancy)
    assert after(fancy, plain) == after(plain)
    assert "stroke-width:4.0;stroke-dasharray" in after(plain, fancy)
    assert after(plain, lambda plot: None) == after()


@pytest.mark.parametrize(("turn", "clockwise"), [(45, -45), (90, -90), (-30, -330)])
def test_words_turn_by_the_angle_asked_for(turn, clockwise):
    picture, plot = blank()
    plot.words("words", "slope", (0, 0), turn=turn)
    [text] = ElementTree.fromstring(svg(picture))
    assert text.get("transform") == f"rotate({clockwise} 50.0 -46.0)"


def test_an_artist_that_cannot_be_written_is_refused():
    with pytest.raises(TypeError, match="cannot draw a Circle"):
        render.svg([Circle((0, 0))], 200)


@pytest.mark.parametrize(("turn", "align"), [(0, "left"), (0, "right"), (90, "center")])
def test_a_pngs_words_stand_where_matplotlib_measures_them(turn, align):
    picture = Picture(200)
    plot = picture.plot((0, 700), (0, 700), (0, 200), up=(0, 200))
    plot.words("label", "body mass (g)", (300, 120), align=align, turn=turn)
    ink = Image.open(io.BytesIO(render.png(picture))).convert("L").point(lambda v: v < 128)
    box = plot.marks["label"].get_window_extent(RendererAgg(700, 200, 72))
    assert ink.getbbox() == pytest.approx([box.x0, 200 - box.y1, box.x1, 200 - box.y0], abs=5)
