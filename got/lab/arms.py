"""From an arm to the method that it describes."""

import threading
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from got.calling.method import Method
from got.lab.plan import RANDOM, Arm, Lessons
from got.memory import degraded_copy, learn_exhaustively
from got.methods import METHODS, InputOutput

# Calls bound a model's work. A time limit would make results depend on rate limits and on what is on record.
_SECONDS_WITH_MODEL = 86_400.0

_learning = threading.Lock()


def build_method(arm: Arm, task: str | None, llm: Any, inspector_llm: Any) -> Method:
    settings: dict[str, Any] = {"timeout": _SECONDS_WITH_MODEL} if arm.models else {}
    settings |= arm.settings
    if arm.lessons:
        with _learning:
            settings["memory"] = _memory(arm.lessons)
    if settings.get("memory"):
        settings["learn"] = False  # Or a result would depend on which cases came before it.
    return METHODS[arm.method](llm=llm, inspector_llm=inspector_llm, task=task, **settings)


@cache
def _memory(lessons: Lessons) -> Path:
    path, whole = Path(_scratch().name) / f"{uuid4()}.sqlite", Lessons(problems=lessons.problems)
    if lessons == whole:
        learn_exhaustively(path, lessons.problems)
    else:
        degraded_copy(_memory(whole), path, lessons.fraction, lessons.noise, lessons.seed)
    return path


@cache
def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="got-lab-")


def value_of(arm: Arm, setting: str) -> Any:
    """The arm's own value or its method's default. None if the method has no such setting."""
    field = METHODS[arm.method].model_fields.get(setting)
    return arm.settings.get(setting, field.default) if field else None


def uses_calculator(arm: Arm) -> bool:
    return bool(value_of(arm, "calculator")) and not issubclass(METHODS[arm.method], InputOutput)


def setting_of(arm: Arm) -> str:
    """What did the work. Results of different settings are never merged or compared."""
    proposer = "random" if arm.model == RANDOM else "model"
    if value_of(arm, "rules"):
        return f"rules and {proposer}" if arm.models else "rules only"
    return f"{proposer} with calculator" if uses_calculator(arm) else f"{proposer} only"


def control_for(arm: Arm) -> Arm:
    """The same arm with blind proposals, so that the gap between them is what the model's proposals add."""
    label, inspector = f"{arm.label}, random proposer", arm.inspector_model or arm.model
    return arm.model_copy(update={"label": label, "model": RANDOM, "inspector_model": inspector, "published": {}})
