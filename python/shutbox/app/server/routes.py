"""Our routes, as middleware that passes every other request on to Streamlit."""

import asyncio
from contextlib import closing
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from shutbox._base.catalogues import languages
from shutbox.app.server import files, shutdown, streamlit_internals, system
from shutbox.app.server.channel import serve_channel
from shutbox.app.server.document import document_for, manifest_for
from shutbox.app.server.host_check import HostCheck
from shutbox.app.server.manifest import MANIFEST
from shutbox.app.server.options import PREFIX, Options
from shutbox.app.server.tables.route import TablesRoute
from shutbox.app.server.workers import Workers

SCRIPT = Path(__file__).parents[1] / "main.py"
"""The Streamlit script that draws the pages."""


class _PageName(StringConvertor):
    regex = "[a-z]*"


register_url_convertor("shutbox_page", _PageName())


def middleware(options: Options | None = None) -> list[Middleware]:
    """What to give `st.App` as its `middleware`.

    We cannot use its `routes`: they ignore `server.baseUrlPath`, and may not serve Streamlit's own files.
    """
    options = options or Options()
    languages()  # A faulty .po file stops the server now, with its reason.
    return [Middleware(HostCheck, options), Middleware(_Routes, options)]


class _Routes:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        streamlit_internals.disable_public_address_lookup()
        system.allow_many_connections()
        system.collect_garbage_less_often()
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        self._workers = workers = Workers()
        self._tables = TablesRoute(workers, options)
        routes = [
            WebSocketRoute(f"{base}/{PREFIX}/table", self._tables.serve),
            WebSocketRoute(f"{base}/{PREFIX}/channel", partial(serve_channel, workers, options)),
            Route(f"{base}/{PREFIX}/files/{{version}}/{{name:path}}", _own_file),
            Route(f"{base}/static/js/{{name}}", _streamlit_file),
            Route(f"{base}/static/css/{{name}}", _streamlit_file),
            Route(f"{base}/{MANIFEST}", manifest_for),
            Route(f"{base}/{{page:shutbox_page}}", document_for),
        ]
        if base:
            routes.append(Route(base, _add_slash))
        self._streamlit = app
        self._router = Router(routes, redirect_slashes=False, default=app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            system.retry_failed_accepts(asyncio.get_running_loop())
            shutdown.stop_promptly(self._workers.stop)
            with closing(self._workers):
                async with self._tables.open():
                    await self._streamlit(scope, receive, send)
        else:
            await self._router(scope, receive, send)


async def _add_slash(request: Request) -> Response:
    """Redirect `/base` to `/base/`, naming no scheme or host: behind a proxy, the server knows neither."""
    query = request.scope["query_string"].decode("latin-1")
    return RedirectResponse(f"{request.scope['path']}/{query and '?'}{query}")


async def _own_file(request: Request) -> Response:
    file = files.own_files().get(request.path_params["name"])
    if file is None:
        return PlainTextResponse("Not found", 404)
    return file.response(request, lasting=request.path_params["version"] == files.own_version())


def _streamlit_file(request: Request) -> Response:
    """Not a coroutine, so Starlette calls it in a thread: a large script takes a while to compress."""
    file = files.streamlit_file("/".join(request.scope["path"].split("/")[-2:]))
    return PlainTextResponse("Not found", 404) if file is None else file.response(request, lasting=True)
