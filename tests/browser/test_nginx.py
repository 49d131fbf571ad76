"""The shipped nginx configuration, in front of two processes of which one is killed."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.browser.harness import ROOT, free_port, serve, wait_until_healthy
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def nginx(folder, first, second):
    port = free_port()
    site = (ROOT / "hosting/nginx.conf").read_text()
    site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    log = "log_format ports $upstream_addr; access_log ports.log ports;"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {paths} {log} {site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as process:
        try:
            url = f"http://127.0.0.1:{port}/playground"
            wait_until_healthy(url, process)
            yield url
        finally:
            process.kill()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_student_goes_on_with_the_other_process(page, tmp_path):
    with (
        serve(base="playground") as first,
        serve(base="playground") as second,
        nginx(tmp_path, first, second) as url,
    ):
        stage = Stage(page, f"{url}/?data=moons")
        expect(stage.root).to_have_attribute("data-transport", "socket")
        stage.train_past(10)
        model = stage.model()
        assert stage.shared("From the start").startswith(f"{url}/?v=1&data=moons")

        last = (tmp_path / "ports.log").read_text().split()[-1]
        os.kill((first if last.endswith(f":{first.port}") else second).pid, signal.SIGKILL)
        stage.press("Step")
        stage.slide("Timeline", model["training"]["step"])
        assert stage.model() == model
