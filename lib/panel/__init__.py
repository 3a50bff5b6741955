"""Lesson 08's form: the controls in `form` edit the `choices`, and all else follows from those.
`source` says what was read, `design` what is fitted, and `report` what the fit means."""

from lib.panel.form import Panel

__all__ = ["Panel"]
