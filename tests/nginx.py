"""Runs the nginx file that we ship. `python -m tests.nginx` installs nginx if it is missing."""

import shutil
from contextlib import contextmanager

from tests.chromium import can_use_apt, install_with_apt, require
from tests.serving import ROOT, free_port, serving

ADVICE = "No nginx found: install it, as with `sudo apt install nginx` or `brew install nginx`."
# Stands in for the system's main file, so that nothing is written outside one folder.
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    log_format replicas $upstream_addr;
    access_log replicas.log replicas;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


def find():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@contextmanager
def nginx(folder, ports, strip_prefix=False):
    """Yield the app's address behind the proxy, whose replicas listen on `ports`."""
    program = require(find(), ADVICE)
    port, site = free_port(), (ROOT / "deploy/nginx.conf").read_text()
    changes = {"listen 80;": f"listen 127.0.0.1:{port};"}
    changes |= {f"atlas-{i}:8050 resolve": f"127.0.0.1:{own}" for i, own in enumerate(ports, 1)}
    changes["resolver 127.0.0.11 valid=5s ipv6=off;"] = ""
    if strip_prefix:
        changes["http://atlas;"] = "http://atlas/;"
    for shipped, local in changes.items():
        assert shipped in site
        site = site.replace(shipped, local)
    (folder / "site.conf").write_text(site)
    (folder / "main.conf").write_text(MAIN)
    with serving([program, "-p", folder, "-c", "main.conf", "-e", "stderr"], port) as address:
        yield f"{address}atlas/"


if __name__ == "__main__":
    if not find() and can_use_apt():
        install_with_apt("nginx")
    print(f"Proxy: {find() or ADVICE + ' Its tests will be skipped.'}")
