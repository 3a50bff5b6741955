"""Predict: pick a letter. Every option has its reason."""

import reprlib

from lib.checking.feedback import Feedback, right, wrong


class Choice:
    def __init__(self, answer: str, /, **reasons: str) -> None:
        self.answer, self.reasons = answer, reasons

    def judge(self, answer: object) -> Feedback:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else None
        if letter not in self.reasons:
            letters = ", ".join(f'"{letter}"' for letter in self.reasons)
            return wrong(
                f"Answer with one of {letters}, between the quotes. "
                f"You gave {reprlib.repr(answer)}."
            )
        return (right if letter == self.answer else wrong)(self.reasons[letter])
