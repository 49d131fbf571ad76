import os
import subprocess
import sys
from pathlib import Path

import pytest

from playground.background.worker import Worker
from tests.background.jobs import Held, Stamp

SERVER = """
import sys
from pathlib import Path
from playground.background.worker import Worker
from tests.background.jobs import Held
Worker().run(Held(Path(sys.argv[1])))
"""


def test_a_busy_worker_dies_with_a_server_that_is_killed(tmp_path):
    command, root = [sys.executable, "-c", SERVER, tmp_path], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE) as server:
        Held(tmp_path).wait_for_start()
        server.kill()
        # The worker shares this pipe, so it closes only once both are gone.
        assert server.communicate(timeout=30)[1] == b""


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="Windows has priority classes instead")
def test_the_worker_gives_way_to_live_training():
    worker = Worker()
    try:
        _, pid = worker.run(Stamp(1))
        assert os.getpriority(os.PRIO_PROCESS, pid) == min(os.nice(0) + 10, 19)
    finally:
        worker.stop()
