import asyncio
from types import SimpleNamespace

import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import (
    ZMQChannelsWebsocketConnection as Jupyters,
)

from lecture_svm.cli import sending

SETTING = "kernel_websocket_connection_class"


def extended(configured):
    settings = {SETTING: configured}
    sending.send_at_once(SimpleNamespace(web_app=SimpleNamespace(settings=settings)))
    return settings[SETTING]


@pytest.fixture
def passed_on(monkeypatch):
    """What a connection does with a script of the kernel's messages, pauses and a disconnection."""
    session, done = Session(), []

    def note(_, stream, parts):
        message = session.deserialize(session.feed_identities(parts)[1])
        done.append(message["content"].get("execution_state", message["msg_type"]))

    monkeypatch.setattr(Jupyters, "websocket_handler", SimpleNamespace(set_nodelay=done.append))
    monkeypatch.setattr(Jupyters, "connect", lambda _: done.append("connected"))
    monkeypatch.setattr(Jupyters, "disconnect", lambda _: done.append("disconnected"))
    monkeypatch.setattr(Jupyters, "handle_outgoing_message", note)
    monkeypatch.setattr(sending, "_BRIEF", 0.001)

    async def play(request, script):
        connection, parent = extended(Jupyters)(session=session), request and session.msg(request)
        connection.connect()
        for step in script.split():
            if step == "pause":
                await asyncio.sleep(0.02)
            elif step == "disconnect":
                connection.disconnect()
            else:
                status = step in ("busy", "idle")
                kind, content = ("status", {"execution_state": step}) if status else (step, {})
                message = session.msg(kind, content, parent)
                connection.handle_outgoing_message("iopub", session.serialize(message, b"topic"))
        assert done[:2] == [True, "connected"]  # with TCP's delay turned off
        return " ".join(done[2:])

    return lambda *case: asyncio.run(play(*case))


@pytest.mark.parametrize(
    ("request_type", "script", "expected"),
    [
        ("comm_msg", "busy comm_msg idle pause", "comm_msg idle"),
        ("comm_msg", "busy comm_msg pause comm_msg idle", "comm_msg busy comm_msg idle"),
        ("comm_msg", "busy disconnect pause", "disconnected"),
        ("comm_msg", "idle", "idle"),
        ("execute_request", "busy stream idle", "busy stream idle"),
        (None, "busy idle", "busy idle"),
    ],
)
def test_only_a_widgets_brief_busy_is_left_out(passed_on, request_type, script, expected):
    assert passed_on(request_type, script) == expected


def test_a_connection_of_the_users_own_is_left_alone():
    class Theirs(Jupyters):
        pass

    assert extended(Theirs) is Theirs
