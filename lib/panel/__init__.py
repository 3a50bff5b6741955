"""Lesson 08's form: `form` holds the controls. `source` says what was read, `design` what is
fitted, `findings` what is wrong with the fit, and `report` puts it all in words.
"""

from lib.panel.form import Panel

__all__ = ["Panel"]
