"""The two ways in which things go wrong."""


class InputError(Exception):
    """The command line or a file is wrong, so nothing is reported."""


class ToolError(Exception):
    """A compiler or the simulator refused one kernel. The others go on."""
