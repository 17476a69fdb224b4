"""From a recipe to a method with its models loaded. A bad setting is a `ValueError` of one line."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from got.calling.method import Method
from got.cli.options import Recipe
from got.methods import METHODS
from got.models.load import load_model
from got.models.traits import Model

_MODEL_SETTINGS = {name: kind for name, kind in get_type_hints(load_model).items() if name not in ("spec", "return")}
_ONLY_IN_PYTHON = ("name", "llm", "inspector_llm", "extra_proposers", "extra_inspectors")


def build_method(recipe: Recipe) -> Method:
    """Raises `ModelError` if a model cannot be loaded."""
    fields = method_fields(recipe)
    llm, inspector_llm = load_models(recipe)
    try:
        return METHODS[recipe.method](llm=llm, inspector_llm=inspector_llm, **fields)
    except ValidationError as error:
        raise one_line(error) from None


def method_fields(recipe: Recipe) -> dict[str, Any]:
    """The recipe's settings that are not about models, as the method's keywords."""
    if recipe.method not in METHODS:
        raise ValueError(f"there is no method {recipe.method!r}; the methods are {', '.join(METHODS)}")
    known = {name: info for name, info in METHODS[recipe.method].model_fields.items() if name not in _ONLY_IN_PYTHON}
    fields = {}
    for key, value in recipe.settings.items():
        if key in known:
            fields[key] = _listed(key, value) if get_origin(known[key].annotation) is tuple else value
        elif key not in _MODEL_SETTINGS and (key, value) != ("rules", False):  # Only `got` has rules to switch off.
            names = sorted([*known, *_MODEL_SETTINGS])
            close = get_close_matches(key, names, 1, 0.75)
            advice = f"did you mean {close[0]}?" if close else f"it has {', '.join(names)}"
            raise ValueError(f"the method {recipe.method} has no setting {key!r}; {advice}")
    return fields


def _listed(key: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    return [value] if key == "examples" else [part.strip() for part in value.split(",")]


def load_models(recipe: Recipe) -> tuple[Model | None, Model | None]:
    """The proposing model and the inspecting one, where the recipe names them."""
    keywords = model_keywords(recipe.settings)
    if keywords.get("base_url") and not (recipe.model or recipe.inspector_model):
        raise ValueError("--base-url needs a model: add --model openai:NAME")
    specs = dict.fromkeys((recipe.model, recipe.inspector_model))
    loaded = {spec: load_model(spec, **keywords) if spec else None for spec in specs}
    return loaded[recipe.model], loaded[recipe.inspector_model]


def model_keywords(settings: Mapping[str, Any]) -> dict[str, Any]:
    keywords = {}
    for key in settings.keys() & _MODEL_SETTINGS.keys():
        try:
            keywords[key] = TypeAdapter(_MODEL_SETTINGS[key]).validate_python(settings[key])
        except ValidationError as error:
            raise one_line(error, key) from None
    return keywords


def one_line(error: ValidationError, key: str = "") -> ValueError:
    first = error.errors()[0]
    if first["type"] == "value_error":
        return ValueError(first["msg"].removeprefix("Value error, "))
    return ValueError(f"{key or first['loc'][0]} cannot be {first['input']!r}: {first['msg'].replace('Input', 'it')}")
