"""The models that arms name: real ones, `simulated[:RATE=VALUE,...]`, and `random`."""

import hashlib
import threading
from functools import cache
from typing import Any, NamedTuple

from langchain_core.runnables import Runnable
from pydantic import ValidationError

from got.lab.plan import RANDOM, SIMULATED, Sampling
from got.models.load import TokenField, load_model
from got.simulation.model import SimulatedModel

#: What `simulated` stands for, where the spec does not say.
RATES = {"accuracy": 0.3, "slips": 0.2, "false_accept": 0.2, "false_reject": 0.05, "correlation": 0.3}

_loading = threading.Lock()


class Connection(NamedTuple):
    """How to reach a model. It is never stored, and may change between the sittings of a run."""

    base_url: str | None = None
    token_field: TokenField | None = None
    request_timeout: float = 120.0


def simulated_spec(**rates: float) -> str:
    return f"{SIMULATED}:{','.join(f'{name}={rate:g}' for name, rate in rates.items())}"


def simulated_model(spec: str, seed: str) -> SimulatedModel:
    """`random` proposes true steps blindly, and as an inspector tosses a coin."""
    number = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:6])
    if spec == RANDOM:
        return SimulatedModel(accuracy=None, false_accept=0.5, false_reject=0.5, seed=number)
    rates: dict[str, Any] = dict(RATES)
    for setting in filter(None, spec.partition(":")[2].split(",")):
        name, _, rate = setting.partition("=")
        if name not in SimulatedModel.__annotations__ or name == "seed":
            raise ValueError(f"a simulated model has no rate {name!r}; it has {', '.join(RATES)}")
        rates[name] = rate
    try:
        return SimulatedModel(**rates, seed=number)
    except ValidationError as error:
        raise ValueError(f"the simulated {error.errors()[0]['loc'][0]} should be a number from 0 to 1") from None


def real_model(spec: str, sampling: Sampling, connection: Connection) -> Runnable[Any, Any]:
    """Loaded once in a process, and only when a call is not on record."""
    with _loading:
        return _load(spec, sampling, connection)


@cache
def _load(spec: str, sampling: Sampling, connection: Connection) -> Runnable[Any, Any]:
    return load_model(spec, **connection._asdict(), **sampling.model_dump())
