"""Compares what a kernel computed with what it should have."""


class Failure(Exception):
    """A kernel did not compile, did not finish or gave a wrong result."""


def require(condition, message):
    if not condition:
        raise Failure(message)


def _matches(got, expected):
    return expected is None or got == expected or (got != got and expected != expected)


def require_equal(what, got, expected):
    """Compares two lists. An expected None allows anything, and an expected NaN any NaN."""
    if got == expected:
        return
    require(len(got) == len(expected), f"{what}: {len(got)} values, expected {len(expected)}")
    wrong = [index for index, pair in enumerate(zip(got, expected)) if not _matches(*pair)]
    examples = "".join(f"\n  [{index}] is {got[index]}, expected {expected[index]}"
                       for index in wrong[:6])
    require(not wrong, f"{what}: {len(wrong)} of {len(got)} values are wrong{examples}")
