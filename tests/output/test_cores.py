"""Steps are shared among helper processes, and the result does not show it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from pictures import story_of
from treereel.errors import InputError
from treereel.output import cores
from treereel.output.saving import save

SMALL = {"size": "320x180", "fps": 5, "speed": 3}


@contextmanager
def another_thread():
    """As in a notebook. Helpers are then spawned, as they always are on Windows and macOS."""
    over = threading.Event()
    thread = threading.Thread(target=over.wait)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


@pytest.fixture(params=["alone", "beside a thread"])
def two_cores(request, monkeypatch):
    monkeypatch.setattr(cores, "CORES", 2)
    if request.param == "alone":
        yield
    else:
        with another_thread():
            yield


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def meet(folder, me, other):
    """Ends only if both tasks run at once."""
    (folder / me).touch()
    wait_for(folder / other)
    return str(os.getpid()).encode()


def in_a_helper(action, folder, parent):
    if os.getpid() != parent:
        (folder / "helped").touch()
        action()
    wait_for(folder / "helped")
    return b"done here"


def refuse():
    raise InputError("No.")


def test_tasks_run_in_two_processes_at_once(two_cores, tmp_path):
    results = dict(cores.share_out([partial(meet, tmp_path, *names) for names in ("ab", "ba")]))
    assert set(results) == {0, 1}
    assert len(set(results.values()) - {str(os.getpid()).encode()}) == 1


@pytest.mark.parametrize("action", [partial(os._exit, 9), refuse])
def test_what_a_helper_fails_at_is_done_again(action, tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "CORES", 2)
    tasks = [partial(in_a_helper, action, tmp_path, os.getpid())] * 3
    assert sorted(cores.share_out(tasks)) == [(number, b"done here") for number in range(3)]


def test_an_errand_runs_beside_the_block_and_its_error_is_raised(two_cores, tmp_path):
    with cores.meanwhile(partial(meet, tmp_path, "a", "b")):
        meet(tmp_path, "b", "a")
    with pytest.raises(InputError), cores.meanwhile(refuse):
        pass


def test_tasks_that_cannot_be_sent_are_done_here(two_cores):
    assert sorted(cores.share_out([lambda: b"a", lambda: b"b"])) == [(0, b"a"), (1, b"b")]


def test_a_worker_of_a_build_takes_only_spare_cores_and_gives_them_back(tmp_path, monkeypatch):
    spare = threading.Semaphore(0)
    monkeypatch.setattr(cores, "_of_the_build", spare)

    def pid():
        time.sleep(0.02)
        return str(os.getpid()).encode()

    assert {result for _, result in cores.share_out([pid] * 4)} == {pid()}
    lent = [lambda: spare.release() or b""]
    meeting = [partial(meet, tmp_path, *names) for names in ("ab", "ba")]
    if sys.platform != "linux":
        spare.release()
        lent = []
    assert len({result for _, result in cores.share_out(lent + meeting)} - {b""}) == 2
    assert (spare.acquire(False), spare.acquire(False)) == (True, False)


def test_videos_have_the_same_bytes_on_any_number_of_cores(tmp_path, monkeypatch):
    story, made = story_of("partition-growth", **SMALL), []
    for count in (1, 3):
        monkeypatch.setattr(cores, "CORES", count)
        made.append([path.read_bytes() for path in save(story, [tmp_path / "a.mp4", tmp_path / "a.webm"])])
    assert made[0] == made[1]


def test_a_script_with_no_main_guard_runs_once_and_spawned_helpers_give_the_same_bytes(tmp_path, monkeypatch):
    """The script leaves every step but its first to the helper."""
    (tmp_path / "script.py").write_text(
        "import threading, time, treereel\n"
        "from treereel.output import cores\n"
        "threading.Thread(target=time.sleep, args=(300,), daemon=True).start()\n"
        "cores.CORES, claim = 2, cores._Desk.claim\n"
        "cores._Desk.claim = lambda desk, number: number == 0 and claim(desk, number)\n"
        "from treereel.output.clips import Shot\n"
        "shoot = Shot.__call__\n"
        "Shot.__call__ = lambda shot: print('drawn here') or shoot(shot)\n"
        f"treereel.render('prediction-path', **{SMALL}).save('helped.mp4')\n",
        "utf-8",
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout, done.stderr) == (0, "drawn here\n", "")
    monkeypatch.setattr(cores, "CORES", 1)
    (alone,) = save(story_of("prediction-path", **SMALL), [tmp_path / "alone.mp4"])
    assert alone.read_bytes() == Path(tmp_path, "helped.mp4").read_bytes()
