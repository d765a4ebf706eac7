"""Serving a page: the socket, the limits on requests, and the headers that every answer has."""

from __future__ import annotations

import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zaozi.errors import ZaoziError

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; font-src 'self' blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Another survey, or another font, may be served at this address tomorrow.
    "Cache-Control": "no-cache",
}


def new_app() -> FastAPI:
    """With no pages of its own, and pages that can load nothing from elsewhere."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(_with_headers)
    return app


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def amended(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await app(scope, receive, amended)

    return answer


async def body_of(request: Request, most_bytes: int) -> bytes:
    """Refused as soon as it is known to be too long."""
    body, promised = bytearray(), int(request.headers.get("content-length", 0))
    if promised <= most_bytes:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                break
        else:
            return bytes(body)
    raise HTTPException(413, f"The most that can be sent is {most_bytes:,} bytes.")


def serve(app: ASGIApp, host: str, port: int, ready: Callable[[str], object]) -> None:
    """Until Ctrl-C. `ready` gets the page's address once it can be opened. Port 0 is any."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise ZaoziError(f"Cannot listen on {host}, port {port}: {error}. Try --port.") from error
    with listener:
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        config = uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])
