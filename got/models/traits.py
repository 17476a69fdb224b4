"""What can be told about any LangChain model from the outside."""

from typing import Any

from langchain_core import language_models  # Its classes load on first use, which a solve without a model is spared.
from langchain_core.runnables import Runnable, RunnableBinding, RunnableWithFallbacks
from langchain_core.runnables.base import RunnableBindingBase
from pydantic import SecretStr

Model = Runnable[Any, Any]

_REPLY_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens", "num_predict")


def _innermost(model: Model) -> Model:
    if isinstance(model, RunnableBindingBase):  # From `bind`, `with_config` or `with_retry`.
        return _innermost(model.bound)
    return _innermost(model.runnable) if isinstance(model, RunnableWithFallbacks) else model


def is_chat_model(model: Model) -> bool:
    return isinstance(_innermost(model), language_models.BaseChatModel)


def retries_itself(model: Model) -> bool:
    """A chain or a function may hide a client that retries, so it is taken to."""
    if isinstance(model, RunnableBinding):
        return retries_itself(model.bound)
    return not isinstance(model, language_models.BaseLanguageModel) or getattr(model, "max_retries", 0) != 0


def reply_limit(model: Model) -> int | None:
    """The most tokens that one reply can have, if the model says."""
    inner = _innermost(model)
    bound = model.kwargs if isinstance(model, RunnableBinding) else {}
    places = (bound, getattr(inner, "extra_body", None) or {}, vars(inner))
    limits = (place.get(name) for place in places for name in _REPLY_LIMITS)
    return next((limit for limit in limits if isinstance(limit, int) and limit > 0), None)


def secrets(model: Model) -> list[str]:
    return [value.get_secret_value() for value in vars(_innermost(model)).values() if isinstance(value, SecretStr)]
