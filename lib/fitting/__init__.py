"""The fit: `inputs` checks its arguments, `ols` solves, and `model` holds what follows."""
