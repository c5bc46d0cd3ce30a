"""What `gunicorn app:server` reads, so that it needs no flags."""

import os
from typing import Any

from layouts.config import CONFIG
from layouts.lanes import open_lanes

# The matrices are small, and the workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

bind = f"[{CONFIG.host}]:{CONFIG.port}" if ":" in CONFIG.host else f"{CONFIG.host}:{CONFIG.port}"
workers = CONFIG.workers
# A browser's idle connections would each block a plain worker.
worker_class = "gthread"
# More than can be waiting in the lanes, so that some are always free for quick answers.
threads = 40
# Outlasts a reader's pause between drags, and the 60 s after which most proxies hang up.
keepalive = 75
# Stopping waits for idle connections as well as for requests, and no request takes this long.
graceful_timeout = 5
# Room for a link with twelve typed formulas.
limit_request_line = 8190
preload_app = True
# The control socket needs a writable home folder, which a container may not have.
control_socket_disable = True


def when_ready(arbiter: Any) -> None:
    if arbiter.app.app_uri == "app:server":
        from layouts.serving.routes import warm_up

        warm_up(arbiter.app.wsgi())


def post_fork(arbiter: Any, worker: Any) -> None:
    if arbiter.app.app_uri == "app:server":
        open_lanes("fork")
