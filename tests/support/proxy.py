"""A TCP proxy on loopback that stands in for a poor network."""

import asyncio
import threading
from contextlib import suppress


class Proxy:
    """Leads from `url` to a port. `lag` is the seconds that it adds to a round trip."""

    def __init__(self, port, lag=0):
        self.lag = lag
        self.received = 0  # Bytes sent towards the browser.
        self._port = port
        self._is_cut = False
        self._links = set()
        self._silenced = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._wait(asyncio.start_server(self._link, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def cut(self, silently=False):
        """Ends every connection and refuses new ones. If `silently`, neither end is told."""
        self._wait(self._cut(silently))

    def mend(self):
        """Lets new connections through again."""
        self._is_cut = False

    def close(self):
        self._wait(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _cut(self, silently):
        self._is_cut = True
        if silently:
            self._silenced |= self._links
        else:
            for writer in self._links:
                writer.transport.abort()

    async def _close(self):
        self._server.close()
        await self._cut(silently=False)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _link(self, from_browser, to_browser):
        writers = {to_browser}
        with suppress(OSError, asyncio.CancelledError):
            if not self._is_cut:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                writers.add(to_server)
                self._links |= writers
                await asyncio.gather(
                    self._carry(from_browser, to_server, False), self._carry(from_server, to_browser, True)
                )
        self._links -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer, is_counted):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                if writer not in self._silenced:
                    writer.write(data) if data and not writer.is_closing() else writer.close()
                if not data:
                    return

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**16):
                self.received += len(data) * is_counted
                on_the_way.put_nowait((self._loop.time() + self.lag / 2, data))
        on_the_way.put_nowait((0, b""))
        await delivering
