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

    def launch(self, kernel, grid, *arguments, options=(), also=()):
        """Runs a kernel under a new schedule.

        An argument is `bytes` for a value, `Local`, or a `bytearray` for a buffer, which is
        updated in place. `options` go to the runner. `also` is another kernel and its arguments,
        which runs at the same time on the same grid.
        """
        command = [*TARGET.runner(self.rng.getrandbits(31)), "kernels.out", *options]
        buffers = {}

        def add(option, name, *given):
            command.extend((option, name))
            for flag, axes in ("--global", grid.size), ("--local", grid.local), \
                              ("--offset", grid.offset):
                if axes:
                    command.extend((flag, ",".join(map(str, axes))))
            for argument in given:
                if isinstance(argument, bytearray):
                    _, file = buffers.setdefault(
                        id(argument), (argument, self.folder.path / f"buffer{len(buffers)}"))
                    file.write_bytes(argument)
                    command.extend(("--arg", f"buffer:{file.name}"))
                elif isinstance(argument, Local):
                    command.extend(("--arg", f"local:{argument.size}"))
                else:
                    command.extend(("--arg", f"bytes:{argument.hex()}"))

        add("--kernel", kernel, *arguments)
        if also:
            add("--also", *also)
        self.folder.run(command)
        for buffer, file in buffers.values():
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
