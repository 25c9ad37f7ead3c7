"""HTTP that reaches the emulator, whatever the process's own proxy variables say."""

import json
import ssl
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.message import Message
from typing import Any

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
TIMEOUT = 60.0


@dataclass(frozen=True)
class Response:
    status: int
    headers: Message = field(repr=False)
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class _Proxy(urllib.request.ProxyHandler):
    """urllib's own handler obeys NO_PROXY, which could let a call through to real Azure."""

    def __init__(self, url: str) -> None:
        super().__init__({})
        self._address = urllib.parse.urlsplit(url).netloc

    def default_open(self, request: urllib.request.Request) -> None:
        if urllib.parse.urlsplit(f"//{request.host}").hostname not in _LOOPBACK:
            request.set_proxy(self._address, "http")


def build_opener(proxy: str, context: ssl.SSLContext) -> urllib.request.OpenerDirector:
    return urllib.request.build_opener(_Proxy(proxy), urllib.request.HTTPSHandler(context=context))


def send(
    opener: urllib.request.OpenerDirector,
    method: str,
    url: str,
    body: object = None,
    headers: Mapping[str, str] | None = None,
    timeout: float = TIMEOUT,
) -> Response:
    """Returns the answer, whatever its status. A body of bytes is sent as it is, and any other as JSON."""
    request = urllib.request.Request(url, headers=dict(headers or {}), method=method)
    if isinstance(body, bytes):
        request.data = body
    elif body is not None:
        request.data = json.dumps(body).encode()
        request.headers.setdefault("Content-type", "application/json")
    try:
        answer = opener.open(request, timeout=timeout)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return Response(answer.status, answer.headers, answer.read())
