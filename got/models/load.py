"""Chat models from specs such as `openai:gpt-4o` and `hf:HuggingFaceTB/SmolLM2-360M-Instruct`."""

import os
from typing import Any

from langchain_core.runnables import Runnable

from got.errors import ModelError


def load_model(
    spec: str,
    *,
    base_url: str | None = None,
    temperature: float | None = 0.7,
    reply_tokens: int | None = None,
    request_timeout: float = 120.0,
) -> Runnable[Any, Any]:
    """With `temperature=None` none is sent, as reasoning models require."""
    provider, _, name = spec.partition(":")
    if provider == "openai" and name:
        return _openai(name, base_url, temperature, reply_tokens, request_timeout)
    if provider == "hf" and name:
        return _hugging_face(name, temperature, reply_tokens)
    raise ValueError(f"the model {spec!r} should be openai:NAME or hf:NAME_OR_FOLDER")


def _openai(
    name: str, base_url: str | None, temperature: float | None, reply_tokens: int | None, timeout: float
) -> Runnable[Any, Any]:
    from langchain_openai import ChatOpenAI
    from pydantic import SecretStr

    key = os.environ.get("OPENAI_API_KEY")
    if not key and not base_url:
        raise ModelError("set OPENAI_API_KEY, or give --base-url for a local server")
    return ChatOpenAI(
        model=name,
        base_url=base_url,
        api_key=SecretStr(key or "none"),
        temperature=temperature,
        max_completion_tokens=reply_tokens,
        timeout=timeout,
        use_responses_api=False if base_url else None,
    )


def _hugging_face(name: str, temperature: float | None, reply_tokens: int | None) -> Runnable[Any, Any]:
    try:
        from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
    except ImportError:
        raise ModelError('hf: models need the extra `local`: run pip install ".[local]" in the clone') from None

    sampling = {"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}
    options = {"max_new_tokens": reply_tokens or 256, "return_full_text": False, **sampling}
    try:
        pipeline = HuggingFacePipeline.from_model_id(
            name, "text-generation", model_kwargs={"dtype": "float32"}, pipeline_kwargs=options
        )
    except (OSError, ValueError) as error:
        raise ModelError(f"the model {name} could not be loaded: {' '.join(str(error).split())[:300]}") from error
    model: Runnable[Any, Any] = ChatHuggingFace(llm=pipeline)
    return model
