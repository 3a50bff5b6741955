"""How a figure is made. Nothing here is about regression.

`plot` places marks on a matplotlib figure, `render` turns them into SVG or PNG, and `explorer`
joins a picture to its `controls` by way of a `flipbook`.
"""
