"""The `hensoku` command, which is also `python -m hensoku`."""

import os
import signal
import sys
import sysconfig

from . import _native


def main() -> int:
    # Python's handler only sets a flag, at which the program would never look.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    # So that `match --engine hensoku` finds the command in an environment that has not been activated.
    folders = [os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")]
    os.environ["PATH"] = os.pathsep.join(folders)

    return _native.run([sys.executable, "-m", "hensoku"], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
