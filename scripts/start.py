"""Set Honeygrid up if need be, and start it. Arguments go to `honeygrid serve`."""

import os
import subprocess
import sys

from environment import PYTHON, install

if __name__ == "__main__":
    install("app", "--editable", ".")
    command = [PYTHON, "-m", "honeygrid", "serve", *sys.argv[1:]]
    if os.name == "nt":  # exec on Windows detaches the new process from Ctrl-C
        try:
            sys.exit(subprocess.call(command))
        except KeyboardInterrupt:
            sys.exit(0)
    os.execv(PYTHON, command)
