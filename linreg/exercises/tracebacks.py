"""Write an exception down with the learner's own lines only."""

import traceback


def explain(error: BaseException, filename: str) -> str:
    """Return the last few lines of `filename` that led to `error`, then the error itself."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename]
    lines = [f"Line {frame.lineno}: {frame.line}\n" for frame in frames[-3:] if frame.line]
    return "".join(lines + traceback.format_exception_only(error)).rstrip()
