"""A slow and unreliable network between a browser and a test's server, on loopback."""

import asyncio
import threading
from contextlib import suppress

_HOST = "127.0.0.1"
_CHUNK = 1 << 16


class Proxy:
    """Passes `url` on to a local port. Use it in a `with` block.

    `lag` is the seconds that it adds to a round trip, half each way, and may be changed at any time.
    """

    def __init__(self, port, lag=0.0):
        self.lag = lag
        self._target = port
        self._is_cut = False
        self._connections = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, _HOST, 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://{_HOST}:{self.port}"

    def cut(self):
        """Drop every connection, with whatever is on its way, and each new one until `mend`."""
        self._is_cut = True
        self._run(self._drop_all())

    def mend(self):
        self._is_cut = False

    def close(self):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _drop_all(self):
        connections = list(self._connections)
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)

    async def _serve(self, from_browser, to_browser):
        connection, ends = asyncio.current_task(), [to_browser]
        self._connections.add(connection)
        # Either end may hang up at any moment.
        with suppress(OSError, ExceptionGroup, asyncio.CancelledError):
            if not self._is_cut:
                from_server, to_server = await asyncio.open_connection(_HOST, self._target)
                ends.append(to_server)
                async with asyncio.TaskGroup() as tasks:
                    for reader, writer in ((from_browser, to_server), (from_server, to_browser)):
                        on_the_way = asyncio.Queue()
                        tasks.create_task(self._take(reader, on_the_way))
                        tasks.create_task(self._deliver(on_the_way, writer))
        for end in ends:
            end.close()
        self._connections.discard(connection)

    async def _take(self, reader, on_the_way):
        """Reading goes on while earlier data waits, so that delays do not add up."""
        while True:
            data = await reader.read(_CHUNK)
            on_the_way.put_nowait((self._loop.time() + self.lag / 2, data))
            if not data:
                return

    async def _deliver(self, on_the_way, writer):
        while True:
            due, data = await on_the_way.get()
            await asyncio.sleep(due - self._loop.time())
            if not data:
                writer.write_eof()
                return
            writer.write(data)
            await writer.drain()
