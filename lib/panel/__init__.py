"""Lesson 08's form: `form` holds the controls, and `source` and `report` say what came of them."""

from lib.panel.form import Panel

__all__ = ["Panel"]
