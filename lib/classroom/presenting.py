"""How a live edition looks as slides."""

# Notebook metadata for jupyterlab-fonts, which comes with the slideshow extension.
SIZES = {
    "--jp-content-font-size1": "24px",
    "--jp-code-font-size": "19px",
    "--jp-ui-font-size1": "16px",
    "& .lsq-figure": {"zoom": "1.1"},
    "& .jp-RenderedMarkdown table": {"font-size": "19px"},
}
PRESENTING = "body[data-jp-deck-mode='presenting'] &"
METADATA = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": {PRESENTING: SIZES}}}}
