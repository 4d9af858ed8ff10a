"""A network that goes wrong: a proxy between one browser and the test's own server."""

import socket
from contextlib import suppress
from threading import Thread


class Network:
    """Carries bytes from a port of its own to the site's, until it is told not to."""

    def __init__(self, site):
        self._server = "127.0.0.1", site.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends, self._deaf = [], set()
        self._is_up = True
        Thread(target=self._accept, daemon=True).start()

    def drop(self):
        """Each connection is cut, and both ends know it."""
        self._is_up = False
        for end in list(self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def freeze(self, *, only_replies=False):
        """Each connection stays open, and carries nothing: not even word of its closing."""
        self._is_up = False
        self._deaf.update(self._ends[1::2] if only_replies else self._ends)

    def mend(self):
        """New connections work again. The old ones stay as they are."""
        self._is_up = True

    def close(self):
        self.drop()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        for end in (self._listener, *self._ends):
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                if not self._is_up:
                    browser.close()
                    continue
                server = socket.create_connection(self._server)
                self._ends += [browser, server]
                for ends in ((browser, server), (server, browser)):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(2**16):
                if source not in self._deaf:
                    target.sendall(data)
        if source not in self._deaf:
            with suppress(OSError):
                target.shutdown(socket.SHUT_RDWR)
