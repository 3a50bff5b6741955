"""How a figure is made. No lesson's words are here.

`plot` places marks on a matplotlib figure, `render` turns them into SVG or PNG, and `explorer`
joins a picture to its `controls` by way of a `flipbook`. `scene` and `sample` prepare data.
"""
