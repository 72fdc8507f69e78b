"""Flet waits for ever on a socket that closes before its first message."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send


def without_silent_sockets(app: ASGIApp) -> ASGIApp:
    """Accept each socket here, and pass it on to Flet only after its first message has arrived."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await app(scope, receive, send)
            return
        connect = await receive()
        await send({"type": "websocket.accept"})
        first = await receive()
        if first["type"] != "websocket.receive":
            return
        unread = [connect, first]

        async def receive_from_the_start() -> Message:
            return unread.pop(0) if unread else await receive()

        async def send_all_but_accept(message: Message) -> None:
            if message["type"] != "websocket.accept":
                await send(message)

        await app(scope, receive_from_the_start, send_all_but_accept)

    return wrapped
