"""How a figure is made live: the explorer, the shared look, controls, scenes and the mouse."""
