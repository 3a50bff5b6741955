"""The kinds of exercise, and their feedback."""
