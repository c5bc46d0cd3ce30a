"""What `gunicorn app:server` reads, so that it needs no flags."""

import os

bind = "127.0.0.1:8050"
workers = min(os.cpu_count() or 1, 4)
# A browser's idle connections would each block a plain worker.
worker_class = "gthread"
threads = 4
preload_app = True
# The control socket needs a writable home folder, which a container may not have.
control_socket_disable = True
