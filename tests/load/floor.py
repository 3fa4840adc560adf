"""The least that a server could do: validate the frame, commit one row as durably as the journal, reply."""

import asyncio
import json
import sqlite3
import sys
from pathlib import Path

from aiohttp import web

from savage_bridge.server.protocol import AFTER_HELLO, LARGEST_FRAME


async def serve(folder):
    database = sqlite3.connect(folder / "floor.sqlite3")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE frames (frame TEXT NOT NULL)")

    async def handle(request):
        socket = web.WebSocketResponse(max_msg_size=LARGEST_FRAME, compress=False)
        await socket.prepare(request)
        async for message in socket:
            frame = AFTER_HELLO.validate_json(message.data)
            with database:
                database.execute("INSERT INTO frames VALUES (?)", (message.data,))
            await socket.send_str(json.dumps({"type": "ack", "id": frame.id}))
        return socket

    app = web.Application()
    app.add_routes([web.get("/ws", handle)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}")
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(Path(sys.argv[1])))
