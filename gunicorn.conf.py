"""What `gunicorn app:server` reads, so that it needs no flags."""

import os

# The matrices are small, and the workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

bind = f"{os.environ.get('HOST') or '127.0.0.1'}:{os.environ.get('PORT') or 8050}"
workers = min(os.cpu_count() or 1, 4)
# A browser's idle connections would each block a plain worker.
worker_class = "gthread"
threads = 8
# Outlasts a reader's pause between drags, and the 60 s after which most proxies hang up.
keepalive = 75
# Stopping waits for idle connections as well as for requests, and no request takes this long.
graceful_timeout = 5
preload_app = True
# The control socket needs a writable home folder, which a container may not have.
control_socket_disable = True
