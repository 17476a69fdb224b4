"""The worker's side of `workers`: one JSON request a line in, one JSON reply a line out."""

import gc
import importlib
import json
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from got_tools import errors
from got_tools.errors import CalculatorError
from got_tools.limits import CALL_BYTES


def load(module_name: str) -> ModuleType:
    """Looking for garbage among SymPy's modules is a tenth of the start, and finds next to none."""
    gc.disable()
    try:
        return importlib.import_module(module_name)
    finally:
        gc.freeze()
        gc.enable()


def limit_time(seconds: float) -> None:
    """After so much processor time SIGPROF ends the process, even inside C code. 0 lifts the limit."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def respond(address: str, args: list[Any]) -> str:
    module_name, _, function = address.partition(":")
    try:
        module = sys.modules.get(module_name) or load(module_name)
        value = getattr(module, function)(*args) if function else None
        return json.dumps({"value": list(value) if isinstance(value, Iterator) else value})
    except CalculatorError as error:
        kind = next(base for base in type(error).__mro__ if base.__module__ == errors.__name__)
        return json.dumps({"error": kind.__name__, "message": str(error)})
    except MemoryError:
        return json.dumps(
            {"error": "LimitError", "message": f"the calculation passed the limit of {CALL_BYTES >> 30} GB"}
        )
    except Exception as error:  # SymPy raises all kinds; none of them may take the worker down.
        traceback.print_exc()
        message = " ".join(f"the calculator failed: {type(error).__name__}: {error}".split())[:200]
        return json.dumps({"error": "CalculatorError", "message": message})


def limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (CALL_BYTES, CALL_BYTES))


def end_with_parent() -> None:
    """Have the kernel end this process when its parent dies, even in the middle of C code that never returns."""
    import fcntl

    # Nothing is written to this pipe, so its only event is the parent's end closing. SIGIO then terminates.
    lifeline = int(sys.argv[1])
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, fcntl.fcntl(lifeline, fcntl.F_GETFL) | os.O_ASYNC)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(5000)
    gc.set_threshold(50_000)  # SymPy makes many small objects, and few cycles.
    limit_memory()
    if sys.platform == "linux":
        end_with_parent()
    # Keep the real output for replies, so that a library's stray print cannot be taken for one.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin.buffer:
        address, args, seconds = json.loads(line)
        limit_time(seconds)
        reply = respond(address, args)
        limit_time(0)
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
