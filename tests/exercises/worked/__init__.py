"""Every number in the solutions and self-checks, computed from the data in the question.

Each chapter has a module. A function is named after its exercise, or `question_2_1` after a
self-check. It returns the numbers that the text should state, and asserts any identity that the
text proves.
"""
