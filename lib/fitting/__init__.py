"""The fit: `inputs` checks its arguments, `ols` solves, `model` and `display` give the results."""
