"""interrupt.py FOLDER COMMAND...: signals the command while its clang waits for a header."""

import os
import signal
import subprocess
import sys

folder, *command = sys.argv[1:]
os.mkfifo("slow.h")
for number in signal.SIGTERM, signal.SIGHUP:
    signal.signal(number, signal.SIG_DFL)
    driver = subprocess.Popen([*command, "-include", "slow.h"],
                              env={**os.environ, "TMPDIR": folder})
    # This returns once clang has opened the other end.
    with open("slow.h", "w"):
        assert os.listdir(folder), "the build has not made its folder"
        driver.send_signal(number)
        assert driver.wait(timeout=60) == -number
    assert os.listdir(folder) == []
