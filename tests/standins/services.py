"""A Redis server that a test may restart, and a relay that can take a database away."""

import socket
import subprocess
import threading
from contextlib import suppress

from tests.standins.server import free_port, is_listening, wait_until


class OwnRedis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        return self.start()

    def __exit__(self, *exc_info):
        self.kill()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()


class Relay:
    """Passes TCP connections on, except between `cut` and `restore`."""

    def __init__(self, host, port):
        self._upstream = (host, port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self._is_up = True

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exc_info):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        self._is_up = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def restore(self):
        self._is_up = True

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                if not self._is_up:
                    client.close()
                    continue
                pair = (client, socket.create_connection(self._upstream))
                self._sockets += pair
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=_copy, args=ends, daemon=True).start()


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
