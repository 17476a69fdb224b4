"""A Hugging Face model in this process. Importing this needs the extra `local`."""

import atexit
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatResult
from langchain_huggingface import ChatHuggingFace, HuggingFacePipeline
from transformers import AutoModelForCausalLM, AutoTokenizer, StoppingCriteriaList, pipeline
from transformers.utils import logging

from got.clock import check_clock
from got.dialogue.replies import shorten
from got.errors import ModelError
from got.models.traits import Model

_REPLY_TOKENS = 512

# A pipeline is not thread-safe, and one generation already takes every core.
_generating = threading.Lock()
# The interpreter aborts if it ends while another thread is inside PyTorch.
atexit.register(_generating.acquire, timeout=30)


def load_local(name: str, temperature: float | None, reply_tokens: int | None) -> Model:
    try:
        with _quiet():
            tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            if not tokenizer.chat_template:
                raise ValueError("it has no chat template; choose an instruction-tuned model")
            # Half precision is slow on most processors.
            dtype = "auto" if torch.cuda.is_available() else "float32"
            weights = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, trust_remote_code=False)
            generator = pipeline("text-generation", weights, tokenizer=tokenizer, return_full_text=False)
    except ImportError:
        raise
    except Exception as error:  # The hub, the file formats and each architecture have errors of their own.
        raise ModelError(f"the model {name} could not be loaded: {shorten(str(error), 300)}") from None
    model: Model = _LocalChat(
        llm=HuggingFacePipeline(pipeline=generator, model_id=name), tokenizer=tokenizer, disable_streaming=True
    ).model_copy(update={"temperature": temperature, "max_tokens": reply_tokens or _REPLY_TOKENS})
    return model


@contextmanager
def _quiet() -> Iterator[None]:
    """Silences Transformers for a while, without changing the host program's settings. A terminal sees downloads."""
    verbosity, hides_bars = logging.get_verbosity(), logging.is_progress_bar_enabled() and not sys.stderr.isatty()
    logging.set_verbosity_error()
    if hides_bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hides_bars:
            logging.enable_progress_bar()


@contextmanager
def _turn() -> Iterator[None]:
    while not _generating.acquire(timeout=0.05):
        check_clock()
    try:
        check_clock()
        yield
    finally:
        _generating.release()


class _Meter:
    """Called after each token: it counts them, and ends a generation that is no longer wanted."""

    def __init__(self) -> None:
        self.total = self.written = 0

    def __call__(self, tokens: Any, scores: Any, **kwargs: Any) -> bool:
        check_clock()
        self.total = tokens.shape[-1]
        self.written += 1
        return False


class _LocalChat(ChatHuggingFace):  # type: ignore[misc]
    """Adds what the stock class lacks with a pipeline: thread safety, cancelling, usage and a finish reason."""

    _agenerate = BaseChatModel._agenerate

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        meter = _Meter()
        sampling = {"do_sample": True, "temperature": self.temperature} if self.temperature else {"do_sample": False}
        options = {**sampling, "max_new_tokens": self.max_tokens, "stopping_criteria": StoppingCriteriaList([meter])}
        with _turn(), _quiet():
            # The chat template has written the special tokens already.
            result: ChatResult = super()._generate(messages, pipeline_kwargs={**options, "add_special_tokens": False})
        usage = {"input_tokens": meter.total - meter.written, "output_tokens": meter.written}
        ending = {"finish_reason": "length" if meter.written >= self.max_tokens else "stop"}
        [generation] = result.generations
        generation.message = generation.message.model_copy(
            update={"usage_metadata": {**usage, "total_tokens": meter.total}, "response_metadata": ending}
        )
        return result

    @property
    def _identifying_params(self) -> dict[str, Any]:
        """A LangChain cache tells models apart by these."""
        return {"model_id": self.model_id, "temperature": self.temperature, "max_tokens": self.max_tokens}
