from contextlib import contextmanager

import pytest

from got import load_model
from support import llama


@contextmanager
def skipped_if_unavailable():
    try:
        yield
    except llama.Unavailable as error:
        pytest.skip(f"NOT TESTED ON A REAL MODEL: {error}")


@pytest.fixture(scope="session")
def reply_tokens():
    return 48


@pytest.fixture(scope="module")
def local(reply_tokens):
    with skipped_if_unavailable():
        llama.download(llama.SMALL)
    return load_model(f"hf:{llama.SMALL}", temperature=0, reply_tokens=reply_tokens)


@pytest.fixture(scope="module")
def served(reply_tokens):
    with skipped_if_unavailable(), llama.llama_server() as url:
        yield load_model("openai:smol", base_url=url, temperature=0, reply_tokens=reply_tokens, request_timeout=290)
