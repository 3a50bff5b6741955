"""A relay on this machine that delays a connection, as the distance to Binder does."""

import asyncio
import threading
from contextlib import contextmanager, suppress


@contextmanager
def delayed(server, round_trip):
    """The server's details, by way of a relay that adds so many seconds to each round trip."""
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                loop.call_later(
                    round_trip / 2, lambda d=data: writer.is_closing() or writer.write(d)
                )
        await asyncio.sleep(round_trip)
        writer.close()

    async def connect(reader, writer):
        there = await asyncio.open_connection("localhost", server["port"])
        await asyncio.gather(carry(reader, there[1]), carry(there[0], writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    relay = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server | {"url": f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/"}
    finally:
        loop.call_soon_threadsafe(relay.close)
