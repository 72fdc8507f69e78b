import asyncio
import hashlib

import pytest

from referee.host.gate import Gate


@pytest.mark.parametrize("failure", [OSError, RuntimeError])
def test_a_socket_that_goes_in_mid_send_still_lets_its_session_end(failure):
    ended, cookie = [], f"gm_{hashlib.sha256(b'key').hexdigest()[:8]}=key"

    async def session(scope, receive, send):
        await send({"type": "websocket.send", "bytes": b""})
        ended.append(True)

    async def gone(message):
        raise failure

    scope = {"type": "websocket", "headers": [(b"cookie", cookie.encode())]}
    asyncio.run(Gate(session, "key")(scope, None, gone))
    assert ended
