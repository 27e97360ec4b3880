"""Limits on request bodies. Daphne reads each whole, into memory, before Django sees any of it."""

from typing import Any, ClassVar
from weakref import WeakSet

from daphne.http_protocol import WebRequest

MAX_BYTES = 6 * 2**20
MAX_UPLOAD_BYTES = 260 * 2**20  # in the admin: the largest catalog, and its form
MAX_UPLOADS_AT_ONCE = 2  # nobody is signed in yet, so this is what bounds the memory


class BoundedRequest(WebRequest):
    _uploads: ClassVar[WeakSet["BoundedRequest"]] = WeakSet()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse every form too, on the event loop, for nobody.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)
        self._size = 0
        self._is_refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._size += len(data)  # a chunked body declares no length
        self._check(self._size)
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> Any:
        return None if self._is_refused else super().process()

    def _check(self, size: int) -> None:
        if size <= MAX_BYTES or self._is_refused:
            return
        if size > MAX_UPLOAD_BYTES or not self.channel._path.startswith(b"/admin/"):
            self._refuse(b"413 Content Too Large", b"This is too large to upload.")
        elif self not in self._uploads:
            if sum(map(self.server.is_connected, self._uploads)) >= MAX_UPLOADS_AT_ONCE:
                self._refuse(b"503 Service Unavailable", b"Other uploads are under way. Try again.")
            else:
                self._uploads.add(self)

    def _refuse(self, status: bytes, reason: bytes) -> None:
        self._is_refused = True
        head = b"HTTP/1.1 %b\r\nConnection: close\r\nContent-Length: %d" % (status, len(reason))
        self.channel.transport.write(b"%b\r\nContent-Type: text/plain\r\n\r\n%b" % (head, reason))
        self.channel.loseConnection()
