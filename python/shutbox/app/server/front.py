"""Our routes, which stand in front of Streamlit's and pass on whatever they do not know."""

import signal
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import config, net_util

from shutbox.app import play, study
from shutbox.app.server import files
from shutbox.app.server.channel import Channel
from shutbox.app.server.document import document, manifest
from shutbox.app.server.manifest import MANIFEST
from shutbox.app.server.options import PREFIX, Options, allow_many_connections
from shutbox.app.server.tables import Tables
from shutbox.app.server.workers import Workers

SCRIPT = Path(__file__).parents[1] / "main.py"
"""The Streamlit script that draws the pages."""


class _PageName(StringConvertor):
    regex = "[a-z]*"


register_url_convertor("shutbox_page", _PageName())


def front(options: Options | None = None) -> list[Middleware]:
    """What to give `st.App` as its `middleware`.

    Its `routes` would not do: they ignore `server.baseUrlPath`, and may not serve Streamlit's own files.
    """
    return [Middleware(_Front, options or Options())]


class _Front:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        # Streamlit asks a web service for this computer's public address whenever a page from another
        # origin tries to connect, and has no setting against it.
        net_util.get_external_ip = lambda: None  # type: ignore[assignment]
        allow_many_connections()
        base = f"/{config.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        self._workers = workers = Workers()
        handlers = play.HANDLERS | study.HANDLERS
        self._tables = Tables(workers, options)
        routes = [
            WebSocketRoute(f"{base}/{PREFIX}/table", self._tables.serve),
            WebSocketRoute(f"{base}/{PREFIX}/channel", Channel(handlers, workers, options).serve),
            Route(f"{base}/{PREFIX}/files/{{version}}/{{name:path}}", _own_file),
            Route(f"{base}/static/js/{{name}}", _streamlit_file),
            Route(f"{base}/static/css/{{name}}", _streamlit_file),
            Route(f"{base}/{MANIFEST}", _manifest),
            Route(f"{base}/{{page:shutbox_page}}", _document),
        ]
        self._streamlit = app
        self._router = Router(routes, redirect_slashes=False, default=app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            _when_told_to_stop(self._workers.stop)
            with closing(self._workers):
                async with self._tables.open():
                    await self._streamlit(scope, receive, send)
        else:
            await self._router(scope, receive, send)


def _when_told_to_stop(action: Callable[[], None]) -> None:
    """Add to Uvicorn's signal handlers. The end of the lifespan is too late: it waits for every request."""
    if threading.current_thread() is not threading.main_thread():
        return

    def handle(usual: Callable[..., object], *given: object) -> None:
        action()
        usual(*given)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(usual := signal.getsignal(number)):
            signal.signal(number, partial(handle, usual))


async def _own_file(request: Request) -> Response:
    file = files.own_files().get(request.path_params["name"])
    if file is None:
        return PlainTextResponse("Not found", 404)
    return file.response(request, lasting=request.path_params["version"] == files.own_version())


def _streamlit_file(request: Request) -> Response:
    """Not a coroutine, so Starlette calls it in a thread: a large script takes a while to compress."""
    file = files.streamlit_file("/".join(request.scope["path"].split("/")[-2:]))
    return PlainTextResponse("Not found", 404) if file is None else file.response(request, lasting=True)


async def _manifest(request: Request) -> Response:
    return manifest().response(request, lasting=False)


async def _document(request: Request) -> Response:
    return document().response(request, lasting=False)
