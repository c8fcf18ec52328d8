# What the layer adds to NVIDIA's own OpenCL driver, which must be the first platform.
# REQUIRES: nvidia-gpu
# RUN: rm -rf %t && mkdir %t && cd %t
# DEFINE: %{run} = env PYTHONPATH=%root/test/Inputs:%root/test/OpenCL \
# DEFINE:   wavelower-opencl --cache-dir=cache --log=log
# RUN: %{run} -- %python %s Extended
# RUN: %{run} --no-extra-features -- %python %s Unextended
import math
import struct
import unittest
from array import array

from Inputs.kernels import CL2, COLLECTIVE, TREE, group_sums
from opencl import CL, Case, Local, call, create, number, text, try_create


class Extended(Case):
    def test_the_queries_say_so(self):
        self.assertEqual(number("Device", self.device, CL.DEVICE_PIPE_SUPPORT), 1)
        self.assertRegex(text("Device", self.device, CL.DEVICE_EXTENSIONS), "cl_nv_.*subgroups")
        size = array("Q", [0])
        call("GetKernelSubGroupInfo", self.kernel(COLLECTIVE, CL2), self.device,
             CL.KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 8, [100], 8, size, None)
        self.assertEqual(size[0], 4)

    def test_collectives_and_trees(self):
        for group in [32, 256, 1024]:
            self.assertEqual(self.results(self.kernel(COLLECTIVE, "-cl-std=CL3.0"), 2048, group),
                             group_sums(2048, group))
            got = self.results(self.kernel(TREE), 2048, group, Local(4096), struct.pack("i", 3))
            self.assertEqual(got, group_sums(2048, group, 3))
        self.assertEqual(self.log().count("kernel k specialised"), 6)

    def test_work_item_data_in_grids_that_cuda_cannot_launch(self):
        kernel = self.kernel("""kernel void k(global ulong *p) {
          ulong last = work_group_reduce_max(get_global_id(1));
          if (get_group_id(1) != get_num_groups(1) - 1) return;
          p[0] = last, p[1] = get_global_offset(1), p[2] = get_group_id(1);
          p[3] = get_global_size(1), p[4] = get_work_dim(), p[5] = get_global_id(0); }""", CL2)
        for groups, offset in [(3, 7), (200_000, 5), (3, 2**31 + 1)]:
            data = self.buffer([0] * 6, "Q")
            self.launch(kernel, [1, 2 * groups, 1], [1, 2, 1], data, offset=[9, offset, 0])
            self.assertEqual(self.read(data, "Q"),
                             [offset + 2 * groups - 1, offset, groups - 1, 2 * groups, 3, 9])

    def test_pipes(self):
        program = self.build("""
          kernel void put(write_only pipe int to) { int x = get_global_id(0); write_pipe(to, &x); }
          kernel void k(global int *p, read_only pipe int from) {
            int x = -1; read_pipe(from, &x); p[get_global_id(0)] = x; }""", CL2)
        pipe = create("CreatePipe", self.context, 0, 4, 6, None)
        self.assertEqual(number("MemObject", pipe, CL.MEM_TYPE), CL.MEM_OBJECT_PIPE)
        self.launch(self.kernel(program, name="put"), [4], None, pipe)
        self.assertEqual(sorted(self.results(self.kernel(program), 5, 5, pipe)), [-1, 0, 1, 2, 3])

    def test_every_kind_of_argument(self):
        kernel = self.kernel("""typedef struct { char c; long l; } S;
          constant int table[] = {1, 2};
          kernel void k(global int *p, constant int *c, S s, short4 v, char b, float3 f) {
            *p = work_group_reduce_add(c[1] + s.c + (int)s.l + v.w + b + (int)f.z + table[*p]); }
          """, CL2)
        got = self.results(kernel, 1, 1, self.buffer([0, 2]), struct.pack("bq", 4, 8),
                           struct.pack("4h", 0, 0, 0, 16), b"\x20", struct.pack("4f", 0, 0, 64, 0))
        self.assertEqual(got, [127])

    def worst_error(self, expression, exact):
        """In units of the last place, for 1/64, 2/64 and so on."""
        kernel = self.kernel(f"""kernel void k(global int *p) {{
          float x = (get_global_id(0) + 1) / 64.f;
          p[get_global_id(0)] = as_int({expression}); }}""", CL2)
        values = array("f", array("i", self.results(kernel, 4096)).tobytes())
        wanted = [exact((i + 1) / 64) for i in range(4096)]
        return max(abs(got - want) / (math.ulp(want) * 2**29) for got, want in zip(values, wanted))

    def test_math_is_no_less_exact_than_the_vendors(self):
        for function, exact in [("sin(x)", math.sin), ("exp(x)", math.exp), ("sqrt(x)", math.sqrt),
                                ("log((float2)x).y", math.log), ("3 / x", lambda x: 3 / x)]:
            ours = self.worst_error(f"work_group_any(x < 0) ? 0 : {function}", exact)
            vendors = self.worst_error(function, exact)
            self.assertRegex(self.log(), "(?s)it improves work_group_any.*left to the vendor")
            self.assertLessEqual(ours, vendors, function)

    def test_what_only_we_can_build_is_ours_without_a_gain(self):
        kernel = self.kernel("""kernel void k(global int *p) {
          p[get_global_id(0)] = pown(2.f, get_sub_group_size()) > 9 ? get_sub_group_id() : -1; }
          """, CL2)
        self.assertEqual(self.results(kernel, 35, 35), [0] * 32 + [-1] * 3)
        self.assertIn("it needs more than the vendor's compiler has", self.log())

    def test_atomics_through_generic_pointers(self):
        kernel = self.kernel("""
          __attribute__((noinline)) int add(atomic_int *p) { return atomic_fetch_add(p, 2); }
          kernel void k(global atomic_int *p) { add(p + 1 + !to_global(p)); }""", "-cl-std=CL3.0")
        self.assertEqual(self.results(kernel, 3), [0, 7, 2])

    def test_a_pipe_argument_is_known_as_one(self):
        kernel = self.kernel("kernel void k(read_only pipe int p) {}", CL2)
        self.assertEqual(number("KernelArg", kernel, 0, CL.KERNEL_ARG_TYPE_QUALIFIER),
                         CL.KERNEL_ARG_TYPE_PIPE)

    def test_program_scope_variables(self):
        kernel = self.kernel("""global int launches = 5;
          kernel void k(global int *p) { *p = work_group_reduce_add(launches++); }""", CL2)
        self.assertEqual([self.results(kernel, 1, 1) for _ in range(2)], [[5], [6]])

    def test_a_link_of_what_only_we_can_compile(self):
        parts = [self.source(code) for code in [
            "int lane(void) { return sub_group_scan_exclusive_add(1); }",
            "int lane(void); kernel void k(global int *p) { p[get_global_id(0)] = lane(); }"]]
        for part in parts:
            call("CompileProgram", part, 0, None, CL2, 0, None, None, None, None)
        for inputs in [parts, [self.from_binary(self.binary_of(part)) for part in parts]]:
            program = create("LinkProgram", self.context, 0, None, "", 2, inputs, None, None)
            again = self.build(self.from_binary(self.binary_of(program)))
            for built in [program, again]:
                self.assertEqual(self.results(self.kernel(built), 34, 34), [*range(32), 0, 1])

    def test_what_neither_can_build_names_the_switch(self):
        program = self.source("""kernel void k(global int *p, read_only image1d_t i) {
          *p = sub_group_reduce_add(read_imagei(i, 0).x); }""")
        self.assertEqual(self.try_build(program, CL2), CL.BUILD_PROGRAM_FAILURE)
        self.assertIn("--no-extra-features", self.build_log(program))


class Unextended(Case):
    def test_the_device_is_the_vendors(self):
        self.assertEqual(number("Device", self.device, CL.DEVICE_PIPE_SUPPORT), 0)
        self.assertNotIn("subgroups", text("Device", self.device, CL.DEVICE_EXTENSIONS))
        self.assertNotEqual(try_create("CreatePipe", self.context, 0, 4, 6, None)[1], 0)

    def test_trees_still_gain_and_the_vendor_loads_the_binary(self):
        program = self.build("#ifdef cl_khr_subgroups\n#error\n#endif" + TREE, "-cl-std=CL3.0")
        self.assertIn("built by WaveLower", self.log())
        # With another version, the layer passes the binary on whole.
        binary = self.binary_of(program).replace(b"program, version 1", b"program, version 0")
        got = self.results(self.kernel(self.build(self.from_binary(binary))), 64, 64, Local(256),
                           bytes(4))
        self.assertEqual(got, group_sums(64, 64))


unittest.main()
