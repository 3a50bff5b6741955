"""Lesson 08's form: `controls` edit the `choices`, and `form` shows what follows from them.
`source` says what was read, `design` what is fitted, and `report` what the fit means."""

from lib.panel.form import Panel

__all__ = ["Panel"]
