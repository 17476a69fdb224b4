"""An OpenAI-compatible server on loopback, which answers by a function of the prompt and can misbehave.

    with Server(lambda prompt: "VERDICT: yes") as server:
        model = load_model("openai:any", base_url=server.url)

The function returns the reply's text, or one of the responses below, such as `status(429)` or `HANG`.
"""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


class Request(NamedTuple):
    body: dict
    headers: dict  # With names in lower case.

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


class Server:
    def __init__(self, respond=lambda prompt: ""):
        self.respond = respond
        self.requests = []
        self.most_at_once = 0
        self.closing = threading.Event()
        self._in_flight = 0
        self._lock = threading.Lock()
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    @contextmanager
    def serving(self, request):
        with self._lock:
            self.requests.append(request)
            self._in_flight += 1
            self.most_at_once = max(self.most_at_once, self._in_flight)
        try:
            yield
        finally:
            with self._lock:
                self._in_flight -= 1


class _Listener(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.body, {name.lower(): value for name, value in self.headers.items()})
        with owner.serving(request):
            response = owner.respond(request.prompt)
        with suppress(ConnectionError):  # The client may have given up.
            (completion(response) if isinstance(response, str) else response)(self)

    def send(self, code, content, content_type="application/json", headers=()):
        data = content.encode()
        self.send_response(code)
        for name, value in {"Content-Type": content_type, "Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


def completion(text, finish_reason="stop", usage=USAGE, **fields):
    """A reply, streamed if the request says so. `fields` join the message, as `refusal` or `tool_calls` do."""
    message = {"role": "assistant", "content": text, **fields}

    def respond(handler):
        head = {"id": "reply", "created": 0, "model": handler.body["model"]}
        if not handler.body.get("stream"):
            choice = {"index": 0, "message": message, "finish_reason": finish_reason}
            handler.send(200, json.dumps({**head, "object": "chat.completion", "choices": [choice], "usage": usage}))
            return
        chunks = [{"choices": [{"index": 0, "delta": message, "finish_reason": finish_reason}]}]
        if handler.body.get("stream_options", {}).get("include_usage"):
            chunks.append({"choices": [], "usage": usage})
        events = [json.dumps({**head, "object": "chat.completion.chunk", **chunk}) for chunk in chunks]
        handler.send(200, "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]), "text/event-stream")

    return respond


def tool_call(name, **arguments):
    call = {
        "index": 0,
        "id": "call",
        "type": "function",
        "function": {"name": name, "arguments": json.dumps(arguments)},
    }
    return completion(None, "tool_calls", tool_calls=[call])


def truncated(text):
    return completion(text, "length")


def status(code, message="it went wrong", *, retry_after=None, kind=None):
    headers = {} if retry_after is None else {"Retry-After": retry_after}
    error = json.dumps({"error": {"message": message, "type": kind, "code": kind}})
    return lambda handler: handler.send(code, error, headers=headers)


def raw(content, content_type="application/json"):
    """Any body at all, under HTTP 200."""
    return lambda handler: handler.send(200, content, content_type)


def in_turn(*responses):
    """A `respond` function that gives each response once, and then keeps giving the last."""
    earlier = iter(responses)
    return lambda prompt: next(earlier, responses[-1])


def _hang(handler):
    handler.server.owner.closing.wait()


def _drop(handler):
    handler.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 999\r\n\r\n{"choi')


HANG = _hang
DROP = _drop
REFUSAL = completion(None, refusal="I cannot help with that.")
EMPTY_CHOICES = raw('{"id": "reply", "model": "any", "choices": []}')
NULL_CHOICES = raw('{"id": "reply", "model": "any", "choices": null}')
ERROR_UNDER_200 = raw('{"error": {"message": "the engine is overloaded"}}')
