"""A compiled source file whose kernels can be launched."""
import dataclasses
import itertools
import pathlib
import shlex
import shutil
import subprocess
import tempfile

from harness.checks import Failure
from harness.compiler import ONLY_FILL_CACHE, compile_source
from harness.configurations import seeded
from harness.targets import TARGET


class Folder:
    """A temporary folder, with a record of the commands that ran in it."""

    def __init__(self):
        self.path = pathlib.Path(tempfile.mkdtemp(prefix="wavelower-test-"))

    def run(self, command):
        line = shlex.join(command)
        with open(self.path / "commands.sh", "a") as record:
            print(line, file=record)
        result = subprocess.run(command, cwd=self.path, capture_output=True, text=True)
        if result.returncode or result.stderr:
            raise Failure(f"{line}\nexit status {result.returncode}\n{result.stderr}")


@dataclasses.dataclass
class Local:
    """A kernel argument that points to this many bytes of local memory."""
    size: int


class Program:
    def __init__(self, folder, configuration):
        self.folder = folder
        self.configuration = configuration
        self.wave_size = configuration.wave_size
        self.rng = seeded(configuration)

    def launch(self, kernel, grid, *arguments, options=()):
        """Runs a kernel under a new schedule.

        An argument is `bytes` for a value, `Local`, or a `bytearray` for a buffer, which is
        updated in place. `options` go to the runner.
        """
        command = [*TARGET.runner(self.rng.getrandbits(31)), "kernels.out", "--kernel", kernel]
        command += options
        for flag, axes in ("--global", grid.size), ("--local", grid.local), \
                          ("--offset", grid.offset):
            if axes:
                command += [flag, ",".join(map(str, axes))]
        buffers = []
        for index, argument in enumerate(arguments):
            if isinstance(argument, bytearray):
                file = self.folder.path / f"argument{index}"
                file.write_bytes(argument)
                buffers.append((argument, file))
                command += ["--arg", f"buffer:{file.name}"]
            elif isinstance(argument, Local):
                command += ["--arg", f"local:{argument.size}"]
            else:
                command += ["--arg", f"bytes:{argument.hex()}"]
        self.folder.run(command)
        for buffer, file in buffers:
            buffer[:] = file.read_bytes()


def compiled(source, configuration, edit_ir=None):
    """Use as `for program in compiled(...)`.

    The body runs once, or not at all when only the cache is being filled. If it raises, the
    folder stays, with the source and the commands.
    """
    folder = Folder()
    print(folder.path, configuration, flush=True)
    compile_source(folder, source, configuration, edit_ir)
    if not ONLY_FILL_CACHE:
        yield Program(folder, configuration)
    shutil.rmtree(folder.path)


def compiled_together(source, *configurations):
    """Like `compiled`, with a program for each configuration."""
    return itertools.zip_longest(*(compiled(source, each) for each in configurations))
