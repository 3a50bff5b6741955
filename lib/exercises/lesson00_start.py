"""Lesson 00."""

from lib.checking.code import Code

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
}
