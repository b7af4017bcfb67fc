"""The ceiling: a bare websockets server, on Hardfall's event loop, that sends each frame back."""

from contextlib import suppress

from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, serve

from hardfall_server.launch import run_loop


async def echo(socket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        async for frame in socket:
            await socket.send(frame)


async def main() -> None:
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    run_loop(main())
