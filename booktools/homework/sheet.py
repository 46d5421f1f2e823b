"""The cell that opens each handout. It is copied there, so it needs nothing of ours."""

import numpy as np


class Sheet:
    """Prints your answers in the form in which they are marked."""

    def __init__(self, student: str, homework: str, problems: int) -> None:
        self.student, self.homework = student, homework
        self.missing = dict.fromkeys(range(1, problems + 1), "its cell has not been run")

    def record(self, problem: int, **answers: object) -> None:
        print(f"Answers to problem {problem} of {self.homework}, from {self.student}")
        missing = []
        for name, value in answers.items():
            try:
                print(f"  {name} = {float(np.asarray(value).item())!r}")
            except (TypeError, ValueError):
                print(f"  {name} is MISSING: give one number")
                missing.append(name)
        self.missing[problem] = ", ".join(missing)

    def review(self) -> None:
        gaps = [f"Problem {number}: {what}" for number, what in self.missing.items() if what]
        print("\n".join(["Still missing:", *gaps]) if gaps else "Every answer is filled in.")
        print("Now SAVE this notebook. Only what it shows when saved will be marked.")
