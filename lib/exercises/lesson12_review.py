"""Lesson 12. Its pages and problems are those of the earlier lessons."""

from lib.checking.choice import Choice

EXERCISES = {
    "mistake in the slope": Choice(
        "b",
        a="That divides both sides by the same sum, which is allowed when it is not zero.",
        b="Only a factor with no i can leave a sum, and so be cancelled.",
        c="That is nonsense, but it follows from the line above: deviations add up to zero.",
    ),
    "mistake in the theorem": Choice(
        "c",
        a="That splits the sum and takes out ȳ, which are two of the three rules.",
        b="That is the first normal equation, rightly used.",
        c="A true conclusion, by a false step. The sum is zero by both normal equations together.",
    ),
    "mistake in the report": Choice(
        "b",
        a="The interval holds 0, and that is what not significant means.",
        b="The data cannot rule out 0. They cannot rule out 1 either.",
        c="That is bad advice, but it rests on the sentence before it. Look earlier.",
    ),
}
