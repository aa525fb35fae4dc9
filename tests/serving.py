"""A real server on a free loopback port, in a thread of this process."""

import threading
from contextlib import contextmanager

from honeygrid.web.app import create_app
from honeygrid.web.context import Options
from honeygrid.web.server import listen, make_server


@contextmanager
def serving(data_dir, public_url="", **options):
    app = create_app(Options(data_dir, public_url=public_url, **options))
    listener = listen("127.0.0.1", 0)
    server = make_server(app, listener, public_url)
    threading.Thread(target=server.run, daemon=True).start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.task_dispatcher.shutdown()
