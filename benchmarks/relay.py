"""A slow network between a browser and a server on this machine.

Chromium's own throttling misses WebSockets and overlaps the server's time, so this delays the
bytes themselves.
"""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

HOST = "127.0.0.1"
CHUNK = 16_384  # Small enough that connections take turns on a narrow wire.


@dataclass
class Traffic:
    """The bytes carried so far, both ways and with headers."""

    size: int = 0


@dataclass
class Wire:
    """One direction of the network, shared by all connections."""

    delay: float
    bits_per_second: float | None
    traffic: Traffic
    busy_until: float = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        """Pass on all that `source` says, and then its end."""
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def send() -> None:
            with suppress(OSError):
                while chunk := await source.read(CHUNK):
                    self.traffic.size += len(chunk)
                    await self._occupy(len(chunk))
                    under_way.put_nowait((time.monotonic() + self.delay, chunk))
            under_way.put_nowait((time.monotonic() + self.delay, b""))

        async def deliver() -> None:
            while True:
                due, chunk = await under_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not chunk:
                    return sink.write_eof()
                sink.write(chunk)
                await sink.drain()

        async with asyncio.TaskGroup() as group:
            group.create_task(send())
            group.create_task(deliver())

    async def _occupy(self, size: int) -> None:
        if self.bits_per_second:
            now = time.monotonic()
            # A sleep can end a little late. That gap is not idle time, or the rate would sag.
            start = self.busy_until if now - self.busy_until < 0.005 else now
            self.busy_until = start + 8 * size / self.bits_per_second
            await asyncio.sleep(self.busy_until - now)


async def _serve(listener: socket.socket, port: int, up: Wire, down: Wire, stop: Event) -> None:
    async def join(from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        # A side that refuses or hangs up ends this connection only, as does the relay's own end.
        with closing(to_browser), suppress(OSError, ExceptionGroup, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(HOST, port)
            with closing(to_server):
                async with asyncio.TaskGroup() as group:
                    group.create_task(up.carry(from_browser, to_server))
                    group.create_task(down.carry(from_server, to_browser))

    with closing(await asyncio.start_server(join, sock=listener)):
        await asyncio.to_thread(stop.wait)


@contextmanager
def relay(
    port: int,
    round_trip: float = 0.05,
    bits_per_second: float | None = None,
    traffic: Traffic | None = None,
) -> Iterator[int]:
    """Yield a port that leads to `port`, `round_trip` seconds there and back.

    All connections share `bits_per_second` in each direction. Opening one costs no round trip.
    """
    # Only when the protocol is named does asyncio turn off Nagle's delay, which adds up to 40 ms.
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind((HOST, 0))
        listener.listen()
        slow_port: int = listener.getsockname()[1]
        up, down = (Wire(round_trip / 2, bits_per_second, traffic or Traffic()) for _ in range(2))
        stop = Event()
        thread = Thread(target=asyncio.run, args=[_serve(listener, port, up, down, stop)])
        thread.start()
        try:
            yield slow_port
        finally:
            stop.set()
            thread.join()
