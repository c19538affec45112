"""A plain file host on this computer: no ranges, no special headers, and the game in a subfolder."""

import functools
import http.server
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Host:
    """Serves `root` until it is closed."""

    def __init__(self, root: Path) -> None:
        self.served: list[Path] = []
        self.posted: list[bytes] = []
        # Gives the status and the body that a request gets in place of its file, or None.
        self.instead: Callable[[Path], tuple[int, bytes] | None] = lambda _: None
        host = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                file = Path(self.translate_path(self.path))
                host.served.append(file)
                if answer := host.instead(file):
                    self.answer(*answer)
                else:
                    super().do_GET()

            def do_POST(self) -> None:
                host.posted.append(self.rfile.read(int(self.headers["Content-Length"])))
                self.answer(200, b"")

            def answer(self, status: int, body: bytes) -> None:
                self.send_response(status)
                self.send_header("Content-Type", "text/html")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_: Any, **__: Any) -> None:
                pass

        class Server(http.server.ThreadingHTTPServer):
            request_queue_size = 64

        self.root = root
        self.server = Server(("127.0.0.1", 0), functools.partial(Handler, directory=str(root)))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def url(self, file: Path) -> str:
        return f"http://127.0.0.1:{self.server.server_port}/{file.relative_to(self.root).as_posix()}"

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()
