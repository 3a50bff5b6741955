"""Lesson 00."""

from lib.checking.code import Code
from lib.checking.pencil import Pencil

EXERCISES = {
    "mean": Code(
        lambda x: x.mean(),
        "It gave the mean of four different data sets. Every exercise works this way.",
        {
            "That is the sum. What is it divided by?": lambda x: x.sum(),
            "That divides by n − 1. A mean shares the total among all the values.": lambda x: (
                x.sum() / (len(x) - 1)
            ),
            "That divides by 5, and other data have another n. Try len(x).": lambda x: x.sum() / 5,
        },
    ),
    "three rules": Pencil(
        2 * 30 - 10,
        "The rules need only the total and the count.",
        {
            "That subtracts the 1 once. How many terms does the sum have?": 2 * 30 - 1,
            "That doubles the 1 as well. What does the 2 multiply?": 2 * (30 - 10),
            "The factor 2 gains no n. Only a constant term does.": 10 * 2 * 30 - 10,
        },
    ),
}
