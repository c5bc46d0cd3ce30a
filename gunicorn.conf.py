"""What `gunicorn app:server` reads, so that it needs no flags."""

import ctypes
import gc
import os
import platform
import resource
from typing import Any

from layouts.server.config import CONFIG
from layouts.server.pools import open_pools

# The matrices are small, and the workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if platform.libc_ver()[0] == "glibc":
    # Each thread would otherwise grow a heap of its own, which doubles a worker's memory.
    M_ARENA_MAX = -8
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

bind = f"[{CONFIG.host}]:{CONFIG.port}" if ":" in CONFIG.host else f"{CONFIG.host}:{CONFIG.port}"
workers = CONFIG.workers
# A browser's idle connections would each block a plain worker.
worker_class = "gthread"
# More than can be waiting for the pools, so that some are always free for quick answers.
threads = 96
# Each browser holds up to six, and the usual limit of 1,024 open files would turn a class away.
_, _most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
_files = 10_240 if _most_files == resource.RLIM_INFINITY else min(10_240, _most_files)
resource.setrlimit(resource.RLIMIT_NOFILE, (_files, _most_files))
worker_connections = _files - 100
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
        from app import app
        from layouts.server.warm_up import compress_libraries

        compress_libraries(app)
        # The collector would otherwise touch every object, and so copy it into each process.
        gc.freeze()


def post_fork(arbiter: Any, worker: Any) -> None:
    if arbiter.app.app_uri == "app:server":
        from app import app
        from layouts.server.warm_up import start_default_sweeps

        open_pools("fork")
        start_default_sweeps(app)
