// Every form of --arg and --print, and the message for each way to get one wrong.

// REQUIRES: simulator
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t
// DEFINE: %{one} = wavelower-sim %t --global=1 --local=1
// DEFINE: %{show} = %{one} --kernel=nothing

kernel void nothing(global int *buffer) {}

// RUN: (%{show} --arg=values:i8:-128,0x7f --print=0 --print=0:u8 --print=0:x16; \
// RUN:  %{show} --arg=iota:f16:3 --print=0; \
// RUN:  %{show} --arg=zero:u64:2 --print=0; \
// RUN:  %{show} --arg=random:f64:1 --print=0; \
// RUN:  %{show} --arg=pipe:12:5 --print=0) | FileCheck %s --check-prefix=MADE
// MADE:      arg 0: -128 127
// MADE-NEXT: arg 0: 128 127
// MADE-NEXT: arg 0: 7f80
// MADE-NEXT: arg 0: 0 1 2
// MADE-NEXT: arg 0: 0 0
// MADE-NEXT: arg 0: {{-?0\.[0-9]+$}}
// MADE-NEXT: arg 0: pipe with 0 of 5 packets:{{$}}

// RUN: %{one} --kernel=by_value --arg=zero:f32:3 --arg=i8:-3 --arg=f32:0.5,8 \
// RUN:   --arg=bytes:0001000000000000 --arg=bytes:0000000000000000 --print=0 \
// RUN:   | FileCheck %s --check-prefix=VALUES
// VALUES: arg 0: -1.5 264 1
kernel void by_value(global float *out, char c, float2 v, long l, global int *null) {
  out[0] = c * v.x;
  out[1] = l + v.y;
  out[2] = null == 0;
}

// Packets come out in the order of reading, across the wrap.
// RUN: %{one} --kernel=fill_pipe --arg=pipe:i16:3 --print=0 --print=0:pipe:2 \
// RUN:   | FileCheck %s --check-prefix=PIPE
// PIPE:      arg 0: pipe with 2 of 3 packets: 12 10
// PIPE-NEXT: arg 0: pipe with 2 of 3 packets: 0c00 0a00
kernel void fill_pipe(global ulong *header) {
  header[0] = 5;
  header[1] = 7;
  *(global short2 *)&header[16] = (short2)(10, 11);
  *(global short *)((global char *)header + 132) = 12;
}

// One file under two names is one buffer, and a link stays a link.
// RUN: printf abc > %t.data && ln -sf %t.data %t.link
// RUN: %{one} --kernel=alias --arg=buffer:%t.link --arg=buffer:%t.data
// RUN: test -L %t.link && printf xyc | cmp - %t.data
kernel void alias(global char *first, global char *second) {
  first[0] = 'x';
  second[1] = second[0] + 1;
}

// If one file cannot be written, none is.
// RUN: printf abc > %t.data
// RUN: not %{one} --kernel=alias --arg=buffer:%t.data --arg=buffer:%t.data \
// RUN:   --stats=%t.missing/stats.json 2>&1 | FileCheck %s --check-prefix=UNWRITABLE
// RUN: printf abc | cmp - %t.data
// UNWRITABLE: error: '{{.*}}stats.json':

// RUN: for spec in buffer:%t.missing bytes:123 i8:128 f32:x zero:i7:1 iota:i32:0 pipe:i32 \
// RUN:             zero:i64:999999999999 what i32:1 local:4; do \
// RUN:   not %{show} --arg=$spec 2>&1; done | FileCheck %s --check-prefix=ARG
// ARG:      error: --arg buffer:{{.*}}.missing: {{[Nn]}}o such file
// ARG-NEXT: error: --arg bytes:123: expected pairs of hexadecimal digits
// ARG-NEXT: error: --arg i8:128: '128' is not a value of that type
// ARG-NEXT: error: --arg f32:x: 'x' is not a value of that type
// ARG-NEXT: error: --arg zero:i7:1: unknown type 'i7'
// ARG-NEXT: error: --arg iota:i32:0: '0' is not a number from 1
// ARG-NEXT: error: --arg pipe:i32: '' is not a number
// ARG-NEXT: error: --arg zero:i64:999999999999: '999999999999' is not a number
// ARG-NEXT: error: --arg what: expected buffer:
// ARG-NEXT: error: argument 0 must be a buffer
// ARG-NEXT: error: argument 0 must be a buffer

// DEFINE: %{sized} = not wavelower-sim %t --kernel=sized
// RUN: (set +x; not %{show}; not %{one}; not %{one} --kernel=other; \
// RUN:  not %{show} --arg=zero:i8:3 --print=1; \
// RUN:  not %{show} --arg=zero:i8:3 --print=0:i16; \
// RUN:  not %{show} --arg=zero:i8:3 --print=0:pipe:4; \
// RUN:  not %{show} --arg=zero:i8:3 --resident=0; \
// RUN:  not wavelower-sim %t --kernel=nothing --global=512 --local=512; \
// RUN:  %{sized} --global=0 --local=1; \
// RUN:  %{sized} --global=4,4 --local=4; \
// RUN:  %{sized} --global=4 --local=2; \
// RUN:  %{sized} --global=4 --local=4 --arg=i64:1 --arg=local:1; \
// RUN:  %{sized} --global=4 --local=4 --arg=i32:1 --arg=local:65537) 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LAUNCH
// LAUNCH:      error: the kernel takes 1 argument, not 0
// LAUNCH-NEXT: error: --kernel is required
// LAUNCH-NEXT: error: no kernel 'other'; the code object has: nothing by_value
// LAUNCH-NEXT: error: --print 1: '1' is not the index of a buffer argument
// LAUNCH-NEXT: error: cannot print argument 0: its size is not a multiple
// LAUNCH-NEXT: error: cannot print argument 0: it is too short for a pipe
// LAUNCH-NEXT: error: --resident must be at least 1
// LAUNCH-NEXT: error: the kernel allows at most 256 work-items in a group
// LAUNCH-NEXT: error: --global: '0' is not a number
// LAUNCH-NEXT: error: --local must have as many dimensions as --global
// LAUNCH-NEXT: error: the kernel requires a group size of 4,1,1 (see --local)
// LAUNCH-NEXT: error: argument 0 must be a value of 4 bytes
// LAUNCH-NEXT: error: the launch needs 65537 bytes of local memory
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void sized(int value, local char *shared) {}

// RUN: %simcl -O2 -mcpu=gfx90a -cl-uniform-work-group-size %s -o %t
// RUN: not wavelower-sim %t --kernel=nothing --global=3 --local=2 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNIFORM
// UNIFORM: error: the kernel is compiled for uniform groups
