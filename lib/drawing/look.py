"""The colours and sizes that every figure shares. One colour means one thing."""

WIDTH = 700  # a picture is laid out at this width, and the browser scales it

INK = DATA = "#222222"
LINE = "#0072b2"
RESIDUAL = "#c85200"
EXPLAINED = "#00856a"
TOTAL = "#7b4ea3"
PRODUCT = "#8f6b00"  # products of two deviations: Sxy, and the cross term
GUIDE = "#6e6e6e"  # axes, means, and other construction lines
PAPER = "#ffffff"
GROUPS = ["#c2377d", "#5f7a00", "#5446d0", "#8a5a2b"]

IN_THE_DARK = {
    INK: "#ececec",
    LINE: "#56b4e9",
    RESIDUAL: "#ff9d5c",
    EXPLAINED: "#3fd0ae",
    TOTAL: "#c39bf0",
    PRODUCT: "#e6c34a",
    GUIDE: "#a6a6a6",
    PAPER: "#111111",
} | dict(zip(GROUPS, ["#ff86bd", "#b3d23f", "#a79dff", "#dcae7e"], strict=True))


def themed(colour: str) -> str:
    """CSS for a colour that follows the theme."""
    return f"var(--c{colour[1:]},{colour})"


_DARK = "".join(f"--c{light[1:]}:{dark};" for light, dark in IN_THE_DARK.items())
# A narrow picture takes the room of its cell's prompt, and its words grow. The layout allows for
# DejaVu Sans, so they still fit in a narrower font.
_NARROW = """
@media (max-width: 1000px) {
  .jp-OutputArea-child:has(.lsq-figure) > .jp-OutputPrompt {display: none}
}
@container (max-width: 560px) {
  .lsq-layers text {font: 16.5px Arial, Helvetica, "Liberation Sans", sans-serif !important}
}
"""
STYLE = f"""<style>
:is([data-jp-theme-light=false], .vscode-dark) :is(.lsq-figure, .lsq-report) {{{_DARK}}}
.lsq-figure {{max-width: 800px; width: 100%; container-type: inline-size}}
.lsq-figure .widget-slider .noUi-handle {{background: {themed(LINE)}; border: none}}
.lsq-layers {{display: grid; overflow: visible}}
.lsq-layers > * {{grid-area: 1 / 1; align-self: start; margin: 0; min-width: 0; z-index: 0}}
.lsq-layers .widget-html {{margin: 0; width: 100%}}
.lsq-layers .widget-html-content {{line-height: 1.5; min-width: 0}}
.lsq-numbers {{display: grid; grid-template-columns: repeat(auto-fill, minmax(17em, 1fr))}}
.lsq-numbers > div {{white-space: nowrap}}
.lsq-grab {{cursor: grab}}
.lsq-slider {{position: relative; flex: 1 1 290px; overflow: visible}}
.lsq-slider .widget-readout {{flex: 0 0 76px; min-width: 76px; -webkit-user-modify: read-only}}
.lsq-slider .widget-text {{position: absolute; right: 0; width: 78px}}
.lsq-slider .widget-text label {{position: absolute; opacity: 0; pointer-events: none}}
.lsq-slider .widget-text input {{text-align: center}}
.lsq-slider .widget-text input:placeholder-shown {{background: transparent}}
{_NARROW}</style>"""
