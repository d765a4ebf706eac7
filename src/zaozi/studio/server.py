"""The studio's application, and the guard that keeps other web sites out of it."""

from __future__ import annotations

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from zaozi import ZaoziError
from zaozi.serving import new_app
from zaozi.studio import making, previews, reviewing
from zaozi.studio.projects import Shelf

_OWN_HOSTS = ("127.0.0.1", "localhost")


def app_for(folder: Path) -> FastAPI:
    app = new_app()
    app.state.shelf = Shelf(folder)
    for module in (making, previews, reviewing):
        app.include_router(module.router, prefix="/api")
    app.mount("/", StaticFiles(packages=[("zaozi.studio", "page")], html=True))
    app.add_middleware(_guarded)
    for kind in (ZaoziError, OSError, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    return app


def _refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}."}, 422)
    return JSONResponse({"detail": str(error)}, 400)


def _guarded(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        is_allowed = scope["type"] != "http" or _is_own(Headers(scope=scope), scope["path"])
        refusal = JSONResponse({"detail": "Only the studio's own page may ask."}, 403)
        await (app if is_allowed else refusal)(scope, receive, send)

    return answer


def _is_own(headers: Headers, path: str) -> bool:
    """A site that points its own name at this machine gives itself away by the Host."""
    host = headers.get("host", "")
    return (
        host.partition(":")[0] in _OWN_HOSTS
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        # An image or a link sends no Origin. A link to the page itself does no harm.
        and (path == "/" or headers.get("sec-fetch-site", "none") in ("none", "same-origin"))
    )
