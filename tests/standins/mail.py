"""An SMTP server on loopback that keeps what it is sent."""

from contextlib import suppress
from email import message_from_bytes, policy
from itertools import takewhile
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread


class MailServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Session)
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"
        self.messages = []

    def about(self, text):
        return [message for message in self.messages if text in message["Subject"]]

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exc_info):
        self.shutdown()
        self.server_close()


class _Session(StreamRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # the client was killed
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                if line.upper().startswith(b"DATA"):
                    self._take_message()
                self.wfile.write(
                    b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n"
                )

    def _take_message(self):
        self.wfile.write(b"354 go on\r\n")
        content = b"".join(takewhile(lambda line: line != b".\r\n", self.rfile))
        self.server.messages.append(message_from_bytes(content, policy=policy.default))
