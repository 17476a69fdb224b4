"""Chat models from specs such as `openai:gpt-4o`, `ollama:qwen3:8b` and `hf:HuggingFaceTB/SmolLM2-360M-Instruct`."""

import os
from typing import Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import SecretStr

from got.dialogue.replies import shorten
from got.errors import ModelError
from got.models.traits import Model

TokenField = Literal["max_tokens", "max_completion_tokens"]

_OPENAI_URL = "https://api.openai.com/v1"


def load_model(
    spec: str,
    *,
    base_url: str | None = None,
    temperature: float | None = 0.7,
    reply_tokens: int | None = None,
    token_field: TokenField | None = None,
    request_timeout: float = 120.0,
) -> Model:
    """With `temperature=None` none is sent, as reasoning models require.

    `token_field` is the name that `reply_tokens` is sent under: by default `max_completion_tokens` to OpenAI,
    and `max_tokens` to any other server.
    """
    provider, _, name = spec.partition(":")
    if token_field not in (None, *get_args(TokenField)):
        raise ValueError(f"token_field is {' or '.join(get_args(TokenField))}, not {token_field!r}")
    if reply_tokens is not None and reply_tokens < 1:
        raise ValueError(f"reply_tokens must be at least 1, not {reply_tokens}")
    if provider == "openai" and name:
        return _openai(name, base_url, temperature, reply_tokens, token_field, request_timeout)
    if provider == "hf" and name:
        return _hugging_face(name, temperature, reply_tokens)
    if provider and name:
        return _integration(provider, name, base_url, temperature, reply_tokens, request_timeout)
    raise ValueError(f"the model {spec!r} should be PROVIDER:NAME, such as openai:NAME or hf:NAME_OR_FOLDER")


def _openai(
    name: str,
    base_url: str | None,
    temperature: float | None,
    reply_tokens: int | None,
    token_field: TokenField | None,
    timeout: float,
) -> Model:
    usual_url = (os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE") or _OPENAI_URL).rstrip("/")
    url = _checked_url(base_url or usual_url)
    is_openai = url == _OPENAI_URL
    # A key goes only where it was meant for: a mistyped or borrowed --base-url must not receive OpenAI's.
    variable = "OPENAI_API_KEY" if url == usual_url or is_openai else "GOT_API_KEY"
    key = _key_in(variable)
    if is_openai and not key:
        raise ModelError("set OPENAI_API_KEY, or give --base-url for a local server")
    field = token_field or ("max_completion_tokens" if is_openai else "max_tokens")

    from langchain_openai import ChatOpenAI

    from got.models.connection import http_clients

    client, async_client = http_clients(timeout, (key or "none") if variable == "GOT_API_KEY" else None)
    return ChatOpenAI(
        model=name,
        base_url=url,
        api_key=SecretStr(key or "none"),  # The client refuses to start without one.
        temperature=temperature,
        max_completion_tokens=reply_tokens if field == "max_completion_tokens" else None,
        extra_body={field: reply_tokens} if field == "max_tokens" and reply_tokens else None,  # Or it is renamed.
        timeout=timeout,
        max_retries=0,  # The door retries, and its waits end when the problem is cancelled.
        use_responses_api=None if is_openai else False,
        metadata={"key_variable": variable},
        http_client=client,
        http_async_client=async_client,
        openai_proxy=None,  # The clients have it.
    )


def _integration(
    provider: str, name: str, base_url: str | None, temperature: float | None, reply_tokens: int | None, timeout: float
) -> Model:
    from langchain.chat_models import init_chat_model

    settings: dict[str, Any] = {"temperature": temperature, "base_url": base_url and _checked_url(base_url)}
    if provider == "ollama":  # It alone does not take LangChain's standard names.
        settings |= {"num_predict": reply_tokens, "client_kwargs": {"timeout": timeout}}
    else:
        settings |= {"max_tokens": reply_tokens, "timeout": timeout, "max_retries": 0}
        if base_url:
            _require_no_credentials(provider)
            settings |= {"api_key": _key_in("GOT_API_KEY") or "none", "metadata": {"key_variable": "GOT_API_KEY"}}
    given = {key: value for key, value in settings.items() if value is not None}
    try:
        model: Model = init_chat_model(name, model_provider=provider, **given)
    except ImportError as error:  # It names the package to install.
        raise ModelError(str(error)) from None
    except Exception as error:
        if str(error).startswith("Unsupported"):
            raise ValueError(f"there is no provider {provider!r}: use openai, hf, or one of LangChain's") from None
        # Pydantic would go on to quote the settings, and the key among them.
        cause = " ".join(str(error).partition("[type=")[0].split())
        raise ModelError(f"the model {provider}:{name} could not be loaded: {shorten(cause, 300)}") from None
    return model


def _require_no_credentials(provider: str) -> None:
    """A provider's own client would send these to any server."""
    for variable in (f"{provider.upper()}_CUSTOM_HEADERS", f"{provider.upper()}_AUTH_TOKEN"):
        if os.environ.get(variable):
            raise ModelError(f"{variable} would be sent to the base URL: unset it, or leave the base URL out")


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not url.isprintable():
        raise ValueError("the base URL should look like http://localhost:11434/v1")
    return url.rstrip("/")


def _key_in(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{variable} holds characters that no key has")
    return key


def _hugging_face(name: str, temperature: float | None, reply_tokens: int | None) -> Model:
    try:
        from got.models.local import load_local

        return load_local(name, temperature, reply_tokens)
    except ImportError:
        raise ModelError('hf: models need the extra `local`: run pip install ".[local]" in the clone') from None
