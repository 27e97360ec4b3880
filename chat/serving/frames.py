"""Writes a WebSocket text frame straight to its socket.

Autobahn would refuse a frame above the limit set for incoming ones, and formats a debug line for
each. Twisted would wait for the selector to call the socket writable, as it nearly always is.
"""

from typing import Any

_FINAL_TEXT = b"\x81"


def send_text(transport: Any, text: str) -> None:
    payload = text.encode()
    frame = _FINAL_TEXT + _length(len(payload)) + payload
    if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
        sent = transport.writeSomeData(frame)
        # Anything but a count is an error, which Twisted meets again and handles.
        frame = frame[sent:] if isinstance(sent, int) else frame
    if frame:
        transport.write(frame)


def _length(size: int) -> bytes:
    """RFC 6455, section 5.2."""
    if size < 126:
        return size.to_bytes(1)
    return b"\x7e" + size.to_bytes(2) if size < 2**16 else b"\x7f" + size.to_bytes(8)
