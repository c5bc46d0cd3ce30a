"""What `gunicorn app:server` reads, so that it needs no flags."""

import ctypes
import gc
import os
import platform
from typing import Any

from gunicorn.http.errors import LimitRequestLine
from gunicorn.util import write_error
from gunicorn.workers.gthread import ThreadWorker

from layouts.server.config import CONFIG
from layouts.server.limits import allow_connections

# The matrices are small, and the workers already fill the cores. This must come before numpy is
# imported, which would start threads in a process that has yet to fork.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if platform.libc_ver()[0] == "glibc":
    # Each thread would otherwise grow a heap of its own, which doubles a worker's memory.
    M_ARENA_MAX = -8
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class Worker(ThreadWorker):
    """A browser's idle connections would each block a worker that has no threads."""

    def handle_error(self, request: Any, client: Any, address: Any, error: Exception) -> None:
        if isinstance(error, LimitRequestLine):
            advice = "This link is too long for the server. Ask its sender for a shorter one."
            write_error(client, 414, "Link too long", advice)
        else:
            super().handle_error(request, client, address, error)


bind = f"[{CONFIG.host}]:{CONFIG.port}" if ":" in CONFIG.host else f"{CONFIG.host}:{CONFIG.port}"
workers = CONFIG.workers
worker_class = Worker
# More than can be waiting for the pools, so that some are always free for quick answers.
threads = 96
# Each browser holds up to six, and the usual limit of 1,024 open files would turn a class away.
worker_connections = allow_connections()
# Outlasts a reader's pause between drags, and the 60 s after which most proxies hang up.
keepalive = 75
# Stopping waits for idle connections as well as for requests, and no request takes this long.
graceful_timeout = 5
# The most that gunicorn allows.
limit_request_line = 8190
preload_app = True
# The control socket needs a writable home folder, which a container may not have.
control_socket_disable = True


def when_ready(arbiter: Any) -> None:
    if arbiter.app.app_uri == "app:server":
        from app import app
        from layouts.server.warm_up import before_serving

        before_serving(app)
        # The collector would otherwise touch every object, and so copy it into each process.
        gc.freeze()


def post_fork(arbiter: Any, worker: Any) -> None:
    if arbiter.app.app_uri == "app:server":
        from app import app
        from layouts.server.pools import open_pools
        from layouts.server.warm_up import in_the_background

        open_pools("fork")
        in_the_background(app)
