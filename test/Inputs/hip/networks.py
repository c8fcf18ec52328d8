"""Random shuffle networks: the ladders that people write, and others that nearly are."""
import dataclasses

from hip.launches import PRELUDE, random_bounds, random_condition, random_control_flow

# A thread has this many results, of at most this many bytes.
RESULTS, RESULT_SIZE = 6, 16
# How often a kernel's next network is the same as its last.
REPEATS = 0.3

TYPES_SOURCE = f"""
struct Welford {{ float mean, m2, count; }};
struct Best {{ float value; int index; }};

#define SHUFFLE_STRUCTS(F, BY) \\
  template <class T, std::enable_if_t<std::is_same_v<T, __half2>, int> = 0> \\
  __device__ inline __half2 F(T v, BY by, int width) {{ \\
    union {{ int bits; __half2_raw halves; }} word = {{.halves = v}}; \\
    word.bits = F(word.bits, by, width); \\
    return word.halves; \\
  }} \\
  __device__ inline Welford F(Welford v, BY by, int width) {{ \\
    return {{F(v.mean, by, width), F(v.m2, by, width), F(v.count, by, width)}}; \\
  }} \\
  __device__ inline Best F(Best v, BY by, int width) {{ \\
    return {{F(v.value, by, width), F(v.index, by, width)}}; \\
  }}
SHUFFLE_STRUCTS(__shfl, int)
SHUFFLE_STRUCTS(__shfl_xor, int)
SHUFFLE_STRUCTS(__shfl_up, unsigned)
SHUFFLE_STRUCTS(__shfl_down, unsigned)

__device__ inline Welford merge(Welford a, Welford b) {{
  float count = a.count + b.count, delta = b.mean - a.mean;
  float share = count == 0 ? 0 : b.count / count;
  return {{a.mean + delta * share, a.m2 + b.m2 + delta * delta * a.count * share, count}};
}}

#define RESULT(T, n) *(T *)(results + (slot * {RESULTS} + n) * {RESULT_SIZE})
"""


@dataclasses.dataclass(frozen=True)
class Kind:
    name: str
    # Expressions for a thread's first value.
    starts: tuple
    # Expressions that combine a thread's value `a` with the one that it received, `b`.
    combiners: tuple


def _real(name, suffix, *starts):
    return Kind(name, starts, ("a + b",) * 6 + (
        "b + a", f"fmax{suffix}(a, b)", f"fmax{suffix}(a, b)", f"fmin{suffix}(b, a)", "a * b",
        "a < b ? a : b", "b > a ? b : a", "a - b", "a + b * 0.75f", "a * 0.3f + b"))


def _integer(name, *starts):
    # Signed overflow is undefined, so sums and products are unsigned.
    wide = "unsigned long long" if "long" in name else "unsigned"
    return Kind(name, starts, (f"({wide})a + b",) * 6 + (
        "a < b ? a : b", "a > b ? a : b", "a | b", "a & b", "a ^ b", f"({wide})a * b",
        f"({wide})a - b", f"({wide})a * 3 + b", f"({wide})a < ({wide})b ? b : a"))


FLOAT = _real("float", "f", "in.f[0]", "in.f[1]", "in.f[0] * in.f[1]", "in.f[2] * in.f[2]",
              "in.f[0] * in.f[1] + in.f[2]", "fabsf(in.f[3])", "in.bits & 64 ? in.f[0] : 0.f")
INT = _integer("int", "in.i[0]", "in.i[1]", "in.i[0] > 0", "inputs[0].i[0]", "tid", "1")
KINDS = (FLOAT,) * 5 + (INT,) * 4 + (
    _integer("unsigned", "in.bits", "in.i[0]", "in.bits & 255"),
    _integer("long long", "in.l", "in.i[0]"),
    _integer("unsigned long long", "in.l", "in.bits"),
    _integer("short", "in.i[0]"),
    _real("double", "", "in.d", "in.d * in.f[0]"),
    Kind("__half2", ("in.h", "__hmul2(in.h, in.h)"), ("__hadd2(a, b)", "__hsub2(b, a)")),
    Kind("Welford", ("Welford{in.f[0], 0, 1}", "Welford{in.f[0], in.f[1] * in.f[1], 2}"),
         ("merge(a, b)", "merge(b, a)")),
    Kind("Best", ("Best{in.f[0], (int)tid}", "Best{in.f[1], in.i[0]}"),
         ("b.value > a.value ? b : a", "a.value > b.value ? a : b",
          "b.value > a.value || (b.value == a.value && b.index < a.index) ? b : a")))


class Network:
    """Statements that pass `x`, and perhaps `y`, between the lanes of a wave."""

    def __init__(self, rng, wave_size, kind):
        self.rng, self.wave_size, self.kind = rng, wave_size, kind
        self.width = rng.choice((2, 4, 8, 16, 16, 32, 32, 32, wave_size, wave_size, wave_size))
        # A short ladder is often written with the default width.
        self.shuffle_width = rng.choice((self.width, self.width, wave_size))
        self.combiner = rng.choice(kind.combiners)
        self.values = rng.choice(("x", "x", "x", "xy"))
        forms = [self.butterfly] * 4 + [self.tree] * 4 + [self.scan] * 3 + [self.moves] * 2
        self.text = rng.choice(forms + [self.loop_to_a_run_time_bound] * 2)()

    def lane(self):
        """The lane within the network's width, or what people take for it."""
        lane = self.rng.choice(("threadIdx.x", "threadIdx.x", "__lane_id()", "tid"))
        return self.rng.choice((f"({lane} % {self.width})", f"(int)({lane} & {self.width - 1})"))

    def reader(self):
        """True in the threads that store the result."""
        return self.rng.choice((
            "true", "true", "true", f"{self.lane()} == 0", f"{self.lane()} == 0",
            "threadIdx.x % warpSize == 0", "threadIdx.x == 0", "__lane_id() == 0", "tid == 0",
            f"{self.lane()} == {self.width - 1}", f"{self.lane()} < {self.rng.choice((2, 3, 16))}",
            f"__lane_id() == {self.rng.randrange(self.wave_size)}", random_condition(self.rng)))

    def step(self, shuffle, by, condition="true", combiner=None):
        return "".join(
            f"{{ {self.kind.name} a = {value}, b = {shuffle}({value}, {by}, {self.shuffle_width}); "
            f"if ({condition}) {value} = {combiner or self.combiner}; }}\n"
            for value in self.values)

    def ladder(self, shuffle, rising, condition="true"):
        """A loop or its steps written out, of which one may be missing, repeated or different."""
        rng = self.rng
        if rng.random() < 0.5:
            header = (f"int d = 1; d < {self.width}; d *= 2" if rising
                      else f"int d = {self.width // 2}; d > 0; d >>= 1")
            pragma = rng.choice(("", "", "#pragma unroll\n", "#pragma unroll\n",
                                 "#pragma nounroll\n"))
            return f"{pragma}for ({header}) {{\n{self.step(shuffle, 'd', condition)}}}\n"
        distances = [1 << bit for bit in range(self.width.bit_length() - 1)][::1 if rising else -1]
        steps = [self.step(shuffle, "d", condition)] * len(distances)
        odd = rng.randrange(len(steps))
        match rng.randrange(14):
            case 0:
                steps[odd] = ""
            case 1:
                distances[odd] = rng.randrange(self.width + 2)
            case 2:
                rng.shuffle(distances)
            case 3:
                steps[odd] *= 2
            case 4:
                steps[odd] = self.step(shuffle, "d", condition, rng.choice(self.kind.combiners))
            case 5:
                steps[odd] = self.step(rng.choice(("__shfl_xor", "__shfl_up", "__shfl_down")), "d")
            case 6:
                steps[odd] = f"if ({random_condition(rng)}) {{\n{steps[odd]}}}\n"
            case 7:
                steps[odd] += "y = x;\n"
        return "".join(f"{{ const int d = {distance};\n{step}}}\n"
                       for distance, step in zip(distances, steps))

    def broadcast(self, likely_source):
        """Nothing, or a last move that hands one lane's value to all."""
        source = self.rng.choice((None,) * 6 + (likely_source,) * 2 + (1,))
        return "" if source is None else self.step("__shfl", source, combiner="b")

    def butterfly(self):
        return self.ladder("__shfl_xor", self.rng.random() < 0.3)

    def tree(self):
        condition = self.rng.choice(("true",) * 4 + (f"{self.lane()} + d < {self.width}",))
        return self.ladder("__shfl_down", self.rng.random() < 0.2, condition) + self.broadcast(0)

    def scan(self):
        test = self.rng.choice((">=",) * 7 + (">",))
        text = self.ladder("__shfl_up", self.rng.random() < 0.9, f"{self.lane()} {test} d")
        if self.rng.random() < 0.2:
            text += self.step("__shfl_up", 1, combiner="b")
        return text + self.broadcast(self.width - 1)

    def loop_to_a_run_time_bound(self):
        bound = self.rng.choice(("blockDim.x", "blockDim.x", "min(blockDim.x, warpSize)", "bound"))
        shuffle = self.rng.choice(("__shfl_down", "__shfl_down", "__shfl_xor", "__shfl_up"))
        header = self.rng.choice((f"int d = {bound} / 2; d > 0; d /= 2",
                                  f"unsigned d = 1; d < {bound}; d <<= 1"))
        condition = f"{self.lane()} >= d" if shuffle == "__shfl_up" else "true"
        return f"for ({header}) {{\n{self.step(shuffle, 'd', condition)}}}\n"

    def moves(self):
        """Shuffles that form no ladder."""
        rng, text = self.rng, ""
        for _ in range(rng.randint(1, 4)):
            self.shuffle_width = rng.choice((1, 2, 4, 8, 16, 32, self.wave_size))
            number, lane = rng.randrange(self.shuffle_width + 2), self.lane()
            shuffle, by = rng.choice((
                ("__shfl_xor", number), ("__shfl_up", number), ("__shfl_down", number),
                ("__shfl_up", 1), ("__shfl_down", 1), ("__shfl", number),
                ("__shfl", f"({lane} + {number}) % {self.width}"), ("__shfl", f"{lane} ^ {number}"),
                ("__shfl", f"{self.width - 1} - {lane}"), ("__shfl", f"{lane} & ~{number}"),
                ("__shfl", f"{lane} | {number}"), ("__shfl", f"{lane} / 2"), ("__shfl", "bound"),
                ("__shfl", "in.bits % 32"), ("__shfl_xor", "bound")))
            text += self.step(shuffle, by, combiner=rng.choice(("b", self.combiner)))
        return text


@dataclasses.dataclass
class Kernel:
    """Its parameters are the inputs, the results and an int, `bound`."""
    name: str
    source: str
    most_threads: int


def _use(rng, kind, value):
    """The value, or a sum in which a product from before the network may fuse."""
    if kind is not FLOAT:
        return value
    return rng.choice((value,) * 4 + (f"{value} + product", f"{value} * in.f[1] + product",
                                      f"product - {value}", f"carried = {value}"))


def random_kernel(rng, name, wave_size):
    helpers, body, network = "", "", None
    for position in range(rng.choice((1, 1, 2, RESULTS // 2))):
        # A network that is repeated, as in a block's sum, has the same indices and tests.
        if not network or rng.random() >= REPEATS:
            network = Network(rng, wave_size, rng.choice(KINDS))
            reader = network.reader()
        kind, steps = network.kind, network.text
        if rng.random() < 0.12:
            helpers += (f"static __device__ __attribute__((noinline)) {kind.name} {name}_{position}"
                        f"({kind.name} x, {kind.name} y, const Input *inputs, int bound) {{\n"
                        f"PROLOGUE\n{steps}return x;\n}}\n")
            steps = f"x = {name}_{position}(x, y, inputs, bound);\n"
        starts = kind.starts + ("carried", "product") * (kind is FLOAT)
        text = ("float product = in.f[2] * in.f[3];\n"
                f"{kind.name} x = {rng.choice(starts)}, y = {rng.choice(starts)};\n{steps}")
        for index, value in enumerate("xy" if rng.random() < 0.3 else network.values):
            text += (f"if ({reader}) RESULT({kind.name}, {2 * position + index}) = "
                     f"{_use(rng, kind, value)};\n")
            reader = rng.choice((reader, reader, network.reader()))
        body += random_control_flow(rng, text)
    most_threads, bounds = random_bounds(rng)
    return Kernel(name, f'{helpers}extern "C" __global__ void {bounds}{name}'
                  "(const Input *inputs, char *results, int bound) {\n"
                  f"PROLOGUE\nfloat carried = in.f[3];\n{body}}}\n", most_threads)


def file_of(kernels):
    return "\n".join([PRELUDE + TYPES_SOURCE, *(kernel.source for kernel in kernels)])
