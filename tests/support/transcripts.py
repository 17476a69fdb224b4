"""Records and replays a model's replies to one problem.

To record, write a file with `problem`, `settings` and an empty `calls`. Then, until it prints a result:

    python tests/support/transcripts.py FILE            shows the next prompt
    python tests/support/transcripts.py FILE - < reply  stores the reply to it, and shows the next
"""

import json
import sys
from collections import Counter
from pathlib import Path

from got import GraphOfThought, ModelError


def subject_of(prompt):
    """The part of a prompt that says what is asked, so that rewording a guide does not void a recording."""
    _, found, rest = prompt.rpartition("\n\nGOAL: ")
    return f"GOAL: {rest}" if found else prompt.rpartition("\n\n")[2]


class Replay:
    """A function from prompt to reply. Equal prompts get their recorded replies in turn."""

    def __init__(self, transcript):
        self.calls = transcript["calls"]
        self.used = Counter()
        self.unanswered = None

    def __call__(self, prompt, role=None):
        subject = subject_of(prompt)
        recorded = [call["reply"] for call in self.calls if call["subject"] == subject]
        if self.used[subject] == len(recorded):
            self.unanswered = (prompt, role)
            raise LookupError(f"no reply is recorded for {subject}")
        self.used[subject] += 1
        return recorded[self.used[subject] - 1]


def advance(transcript):
    """The result, or else the first prompt that has no reply yet, with its role."""
    from scripted import Scripted

    replay = Replay(transcript)
    solver = GraphOfThought(llm=Scripted(respond=replay), concurrency=1, **transcript["settings"])
    try:
        return solver.invoke(transcript["problem"]), None
    except ModelError:
        return None, replay.unanswered


def main(path, reply=None):
    transcript = json.loads(path.read_text(encoding="utf-8"))
    result, unanswered = advance(transcript)
    if unanswered and reply is not None:
        prompt, role = unanswered
        transcript["calls"].append({"role": role, "subject": subject_of(prompt), "reply": reply.strip()})
        path.write_text(json.dumps(transcript, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        result, unanswered = advance(transcript)
    print(unanswered[0] if unanswered else f"FINISHED: {result.status}, {result.answer}, {result.reason}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.stdin.read() if sys.argv[2:] == ["-"] else None)
