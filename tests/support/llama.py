"""A real `llama-server` on loopback, serving a SmolLM2 or SmolLM3 model that is converted to GGUF here.

    with llama_server("HuggingFaceTB/SmolLM2-360M-Instruct") as url:
        model = load_model("openai:smol", base_url=url)

`python tests/support/llama.py MODEL` serves until interrupted. The program comes from the PATH, or else from
conda-forge through micromamba. It and the converted models are kept in ~/.cache/got-solver.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

SMALL = "HuggingFaceTB/SmolLM2-360M-Instruct"
LARGE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
LARGEST = "HuggingFaceTB/SmolLM3-3B"

_CACHE = Path.home() / ".cache" / "got-solver"
_FILES = ["*config.json", "tokenizer.json", "special_tokens_map.json", "chat_template.jinja", "model*.safetensors"]
_SECONDS_TO_START = 180


class Unavailable(Exception):
    """The model or the program cannot be had here."""


def download(model):
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

    try:
        return Path(snapshot_download(model, allow_patterns=_FILES))
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        raise Unavailable(f"the download of {model} was refused: {error}") from error


def find_program():
    installed = _CACHE / "llama" / "bin" / "llama-server"
    if program := shutil.which("llama-server") or shutil.which(installed):
        return program
    if not shutil.which("micromamba"):
        raise Unavailable("neither llama-server nor micromamba is on the PATH")
    command = ["micromamba", "create", "-y", "-q", "-p", installed.parents[1], "-c", "conda-forge", "llama.cpp=*=cpu*"]
    outcome = subprocess.run(command, capture_output=True, text=True)
    if outcome.returncode:
        raise Unavailable(f"micromamba could not install llama.cpp: {outcome.stderr[-300:]}")
    return str(installed)


def converted(model):
    bits = 4 if model == LARGEST else 8
    target = _CACHE / f"{model.rpartition('/')[2]}-q{bits}_0.gguf"
    if not target.exists():
        source, unfinished = download(model), target.with_suffix(f".{os.getpid()}.part")
        _CACHE.mkdir(parents=True, exist_ok=True)
        _convert(source, unfinished, bits)
        unfinished.replace(target)
    return target


def _convert(source, target, bits):
    import gguf

    config = json.loads((source / "config.json").read_text())
    writer = gguf.GGUFWriter(target, config["model_type"])
    _write_shape(writer, config)
    _write_tokenizer(writer, source, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weights in chain.from_iterable(map(_tensors, sorted(source.glob("model*.safetensors")))):
        if count := heads.get(name.split(".")[-2]):
            # Transformers rotates the two halves of a head against each other, llama.cpp its neighbouring rows.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        precision = "F32" if weights.ndim == 1 else "Q8_0" if "embed" in name else f"Q{bits}_0"
        kind = gguf.GGMLQuantizationType[precision]
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(path):
    """NumPy has no bfloat16, which is the upper half of a float32."""
    import numpy

    data = numpy.memmap(path, mode="r")
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(bytes(data[8:start]))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        assert entry["dtype"] == "BF16", f"{name} is {entry['dtype']}"
        halves = numpy.frombuffer(data[start:][slice(*entry["data_offsets"])], numpy.uint16)
        yield name, (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(entry["shape"])


def _write_shape(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _write_tokenizer(writer, source, config):
    import gguf

    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary | special, key=(vocabulary | special).get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smaug-bpe" if config["model_type"] == "smollm3" else "smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    template = json.loads((source / "tokenizer_config.json").read_text()).get("chat_template")
    writer.add_chat_template(template or (source / "chat_template.jinja").read_text(encoding="utf-8"))


@contextmanager
def llama_server(model=SMALL, *, threads=1, slots=1, context=4096):
    """Yields the base URL. More threads than idle cores make it far slower, since they spin while they wait."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = {"-m": converted(model), "--host": "127.0.0.1", "--port": port}
    options |= {"-t": threads, "-np": slots, "-c": context * slots}
    command = [find_program(), *(str(word) for option in options.items() for word in option)]
    with open(_CACHE / "llama-server.log", "w") as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        _wait_until_ready(process, f"http://127.0.0.1:{port}/health")
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        process.kill()
        process.wait()


def _wait_until_ready(process, url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), opener.open(url, timeout=5):
            return
        time.sleep(0.2)
    raise RuntimeError(f"llama-server did not start: see {_CACHE / 'llama-server.log'}")


if __name__ == "__main__":
    with llama_server(*sys.argv[1:2]) as base_url, suppress(KeyboardInterrupt):
        print(base_url, flush=True)
        while True:
            time.sleep(60)
