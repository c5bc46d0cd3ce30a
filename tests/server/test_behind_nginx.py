"""Two replicas behind a real nginx, with the prefix kept and stripped."""

import re
from urllib.error import HTTPError
from urllib.parse import urljoin

import pytest

from layouts.engine.messages import MOST_BODY_BYTES
from objectives.tables import MOST_BYTES
from tests.nginx import nginx
from tests.serving import fetch, fetch_update, first_view, free_port, gunicorn
from tests.views import (
    UPLOAD,
    encoded,
)


@pytest.fixture(scope="module")
def ports():
    one, other = free_port(), free_port()
    with gunicorn(one, "atlas/", workers=1), gunicorn(other, "atlas/", workers=1):
        yield one, other


@pytest.fixture(params=["kept", "stripped"])
def address(request, ports, tmp_path):
    with nginx(tmp_path, ports, strip_prefix=request.param == "stripped") as address:
        yield address


def test_the_page_and_its_scripts_are_under_the_prefix(address):
    page = fetch(address.removesuffix("/")).decode()
    scripts = [urljoin(address, url) for url in re.findall(r'<script[^>]* src="(.+?)"', page)]
    assert len(scripts) > 2
    for url in scripts:
        assert url.startswith(address)
        assert not fetch(url).lower().startswith(b"<!doctype")


def test_the_replicas_take_turns_and_agree(address, ports, tmp_path):
    answers = [first_view(address, "?objective=an&seed=3") for _ in range(5)]
    assert all(answer == answers[0] for answer in answers)
    turns = (tmp_path / "replicas.log").read_text().split()[:4]
    assert turns == [f"127.0.0.1:{port}" for port in ports] * 2


def test_the_largest_upload_gets_through(address):
    padding = b" " * (MOST_BYTES // 200 - 10)
    rows = b"".join(b"%d,%d%s\n" % (i, i % 2, padding) for i in range(200))
    request = {"page": "train", "settings": {"epochs": "10"}, "table": encoded(b"x,y\n" + rows)}
    assert "200 rows" in fetch_update(address, **request, edits=[UPLOAD])["html"]


def test_a_long_link_opens_and_a_longer_one_is_refused(address):
    assert "<title>Compare · Loss Atlas".encode() in fetch(f"{address}compare?stray={'x' * 8000}")
    with pytest.raises(HTTPError, match=r"400|414"):
        fetch(f"{address}compare?stray={'x' * 9000}")


def test_an_oversized_body_is_refused(address):
    with pytest.raises(HTTPError, match="413"):
        fetch(f"{address}_sweep", {"table": "x" * 2 * MOST_BODY_BYTES})
