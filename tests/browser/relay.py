"""A slow link on loopback, as from a lecture hall to Binder: 100 ms there and back, 5 Mbit/s."""

import asyncio
import threading
from contextlib import contextmanager, suppress

ONE_WAY, BYTES_A_SECOND = 0.05, 5e6 / 8


class Relay:
    def __init__(self, port):
        self.port, self.is_slow = port, False
        self.free_at = {"up": 0, "down": 0}  # all connections share each direction

    async def connect(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(
            self.carry(reader, far_writer, "up"), self.carry(far_reader, writer, "down")
        )

    async def carry(self, reader, writer, way):
        loop, arrival = asyncio.get_running_loop(), 0
        with suppress(ConnectionError):
            while data := await reader.read(8192):
                if self.is_slow:
                    start = max(loop.time(), self.free_at[way])
                    self.free_at[way] = start + len(data) / BYTES_A_SECOND
                due = self.free_at[way] + ONE_WAY if self.is_slow else loop.time()
                arrival = max(arrival + 1e-6, due)
                loop.call_at(arrival, writer.write, data)
        loop.call_at(arrival + 1e-6, writer.close)


@contextmanager
def relaying(address):
    """The relay, which is quick until `is_slow` is set, and its own address."""
    relay, loop = Relay(int(address.rpartition(":")[2])), asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(relay.connect, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield relay, f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(server.close)
