"""Lesson 12. Its pages and problems are those of the earlier lessons."""

from lib.checking.choice import Choice

EXERCISES = {
    "mistake in the slope": Choice(
        "b",
        a=(
            r"$\hat\beta_1 = \sum x_i (y_i - \bar y) \,/\, \sum x_i (x_i - \bar x)$",
            "That divides both sides by the same sum, which is allowed when it is not zero.",
        ),
        b=(
            r"$\hat\beta_1 = \sum (y_i - \bar y) \,/\, \sum (x_i - \bar x)$",
            "Only a factor with no i can leave a sum, and so be cancelled.",
        ),
        c=(
            r"$\hat\beta_1 = 0 / 0$",
            "That is nonsense, but it follows from the line above: deviations add up to zero.",
        ),
    ),
    "mistake in the theorem": Choice(
        "c",
        a=(
            r"The cross term is $\sum e_i \hat y_i - \bar y \sum e_i$.",
            "That splits the sum and takes out ȳ, which are two of the three rules.",
        ),
        b=(
            r"The residuals add up to zero, so that is $\sum e_i \hat y_i$.",
            "That is the first normal equation, rightly used.",
        ),
        c=(
            r"That is $(\sum e_i)(\sum \hat y_i)$, which is zero.",
            "A true conclusion, by a false step. "
            "The sum is zero by both normal equations together.",
        ),
    ),
    "mistake in the report": Choice(
        "b",
        a=(
            "The slope is not significant at 5%.",
            "The interval holds 0, and that is what not significant means.",
        ),
        b=(
            "So $x$ has nothing to do with $y$.",
            "The data cannot rule out 0. They cannot rule out 1 either.",
        ),
        c=(
            "So we need not measure $x$ again.",
            "That is bad advice, but it rests on the sentence before it. Look earlier.",
        ),
    ),
}
