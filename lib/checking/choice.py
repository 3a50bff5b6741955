"""Predict: pick a letter. Every option has its reason."""

import reprlib

from lib.checking.feedback import Feedback, right, wrong


class Choice:
    """Each option is its text, as the lesson prints it, and what to say to whoever picks it."""

    def __init__(self, answer: str, /, **options: tuple[str, str]) -> None:
        self.answer, self.options = answer, options

    def judge(self, answer: object) -> Feedback:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else None
        if letter not in self.options:
            letters = ", ".join(f'"{letter}"' for letter in self.options)
            return wrong(
                f"Answer with one of {letters}, between the quotes. "
                f"You gave {reprlib.repr(answer)}."
            )
        _, reason = self.options[letter]
        return right(reason) if letter == self.answer else wrong(reason)
