"""The `hensoku` command of the wheel, and the manual's examples."""

import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

HENSOKU = shutil.which("hensoku", path=sysconfig.get_path("scripts"))
REPOSITORY = Path(__file__).parents[3]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, **options)


def test_it_is_the_program():
    assert run(HENSOKU, "perft", "--depth", "2").stdout == "Nodes searched: 400\n"
    assert "uciok" in run(sys.executable, "-m", "hensoku", input="uci\nquit\n").stdout
    refusal = run(HENSOKU, "rules", "glinsky")
    assert (refusal.returncode, "did you mean" in refusal.stderr) == (2, True)


def test_a_match_finds_it_though_it_is_not_on_the_path(tmp_path):
    engines = ["--engine", "hensoku"] * 2
    arguments = ["match", "--variant", "losalamos", *engines, "--games", "1", "--depth", "1", "--pgn", "match.pgn"]
    match = run(sys.executable, "-m", "hensoku", *arguments, cwd=tmp_path, env=os.environ | {"PATH": os.defpath})
    assert match.returncode == 0, match.stderr
    assert '[Termination "normal"]' in (tmp_path / "match.pgn").read_text()


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_a_command():
    pipe = subprocess.PIPE
    command = [HENSOKU, "analyse", "--time", "1000"]
    with subprocess.Popen(command, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (0, b"")


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_manuals_examples_run(page, tmp_path):
    examples = re.findall(r"^```python\n(.*?)^```", (REPOSITORY / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert examples
    for example in examples:
        ran = run(sys.executable, "-c", example, cwd=tmp_path)
        assert ran.returncode == 0, ran.stderr
