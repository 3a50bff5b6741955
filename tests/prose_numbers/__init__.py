"""Ties each number that a lesson writes in words to a computation, or lists it as given."""
