"""Prove the lessons' displayed equations. docs/contributing.md says how to write one."""
