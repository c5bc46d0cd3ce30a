"""Settings are checked before anything starts, and the deployment files use real ones."""

import os
import re
import subprocess
import sys

import pytest
import yaml

from layouts.server.config import Config, read_config
from tests.serving import ROOT

NAMES = {field.alias for field in Config.model_fields.values()}
BAD = {
    "HOST": ["localhost:8050", "http://localhost"],
    "PORT": ["0", "65536", "eighty"],
    "ATLAS_WORKERS": ["0", "1.5", "9" * 5000],
    "ATLAS_PREFIX": ["/a b/", "/../", "/a//b", "a" * 100 + "!"],
    "ATLAS_LESSONS": [str(ROOT / "no-such-folder"), __file__],
    "ATLAS_EMBEDDERS": ["self; script-src *", ","],
}


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize("name", sorted(NAMES))
def test_a_bad_setting_is_named(name):
    for text in BAD[name]:
        with pytest.raises(SystemExit, match=f"cannot start. {name}="):
            read_config({name: text})


def test_settings_are_tidied():
    config = read_config({"ATLAS_PREFIX": "course/atlas", "PORT": " ", "HOST": "::"})
    assert (config.prefix, config.port, config.host) == ("/course/atlas/", 8050, "::")


@pytest.mark.parametrize("command", [["app.py"], ["-m", "gunicorn", "app:server"]])
def test_bad_settings_stop_the_server(command):
    ended = python(*command, PORT="eighty", ATLAS_PREFIX="a b")
    assert ended.returncode != 0
    assert re.search("PORT='eighty'.*ATLAS_PREFIX='a b'", ended.stderr)
    assert "Traceback" not in ended.stderr


def test_embedding_can_be_restricted():
    show = "from app import server; print(server.test_client().get('/').headers)"
    headers = python("-c", show, ATLAS_EMBEDDERS="self, https://example.edu/").stdout
    assert "; frame-ancestors 'self' https://example.edu\n" in headers


def test_the_guide_lists_every_setting():
    guide = (ROOT / "docs/deployment.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", guide, re.M)) == NAMES


def test_compose_and_kubernetes_agree_with_the_app_and_the_proxy():
    proxy = (ROOT / "deploy/nginx.conf").read_text()
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    replicas = dict(re.findall(r"server ([\w-]+):(\d+) resolve ", proxy))
    assert set(services) == {"proxy", *replicas}
    for name, port in replicas.items():
        assert set(services[name]["environment"]) <= NAMES
        config = read_config(services[name]["environment"])
        assert config.port == int(port)
        assert f"location {config.prefix} " in proxy

    deployment, service = yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text())
    pod = deployment["spec"]["template"]
    (container,) = pod["spec"]["containers"]
    environment = {setting["name"]: setting["value"] for setting in container["env"]}
    assert set(environment) <= NAMES
    port = read_config(environment).port
    assert service["spec"]["selector"] == pod["metadata"]["labels"]
    assert service["spec"]["ports"][0]["targetPort"] == port
    assert container["readinessProbe"]["httpGet"] == {"path": "/healthz", "port": port}


@pytest.mark.parametrize(("embedders", "open_to_all"), [("*", True), ("self", False)])
def test_other_sites_read_answers_only_if_some_may_embed(embedders, open_to_all):
    show = "from app import server; print(server.test_client().get('/healthz').headers)"
    headers = python("-c", show, ATLAS_EMBEDDERS=embedders).stdout
    assert "nosniff" in headers
    assert ("Access-Control-Allow-Origin: *" in headers) == open_to_all


@pytest.mark.parametrize(("embedders", "open_to_all"), [("", False), ("*", True)])
def test_other_sites_read_a_teachers_lessons_only_on_request(embedders, open_to_all, tmp_path):
    show = "from app import server; print(server.test_client().get('/lessons').headers)"
    headers = python("-c", show, ATLAS_EMBEDDERS=embedders, ATLAS_LESSONS=str(tmp_path)).stdout
    assert "nosniff" in headers
    assert ("Access-Control-Allow-Origin: *" in headers) == open_to_all
