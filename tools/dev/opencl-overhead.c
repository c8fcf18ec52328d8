//===- opencl-overhead.c - Times builds and launches, for the layer -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Run it with and without wavelower-opencl, and twice for a cached build.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { GroupSize = 64, Rounds = 1000, LaunchesInRound = 100 };

static const char *Source =
    "kernel void sum(global int *p, local int *sums, int extra) {\n"
    "  int id = get_local_id(0);\n"
    "  sums[id] = p[id];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {\n"
    "    if (id < step) sums[id] += sums[id + step];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  }\n"
    "  p[id] = sums[0] & extra;\n"
    "}\n";

static void check(cl_int Status) {
  if (Status == CL_SUCCESS)
    return;
  fprintf(stderr, "an OpenCL call failed with error %d\n", Status);
  exit(1);
}

static double microseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * 1e6 + Now.tv_nsec / 1e3;
}

static long peakKibibytes(void) {
  struct rusage Usage;
  getrusage(RUSAGE_SELF, &Usage);
  return Usage.ru_maxrss;
}

static int compareTimes(const void *A, const void *B) {
  double First = *(const double *)A, Second = *(const double *)B;
  return (First > Second) - (First < Second);
}

/// The time to set one argument and enqueue one launch.
static double timeRound(cl_command_queue Queue, cl_kernel Kernel) {
  size_t Size = GroupSize;
  double Start = microseconds();
  for (int I = 0; I < LaunchesInRound; ++I) {
    check(clSetKernelArg(Kernel, 2, sizeof I, &I));
    check(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Size, &Size, 0, NULL,
                                 NULL));
  }
  double Each = (microseconds() - Start) / LaunchesInRound;
  check(clFinish(Queue));
  return Each;
}

int main(void) {
  cl_platform_id Platform;
  cl_device_id Device;
  check(clGetPlatformIDs(1, &Platform, NULL));
  check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL));
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, NULL, NULL);

  double Start = microseconds();
  cl_program Program =
      clCreateProgramWithSource(Context, 1, &Source, NULL, NULL);
  check(clBuildProgram(Program, 0, NULL, "", NULL, NULL));
  printf("build: %.2f ms\n", (microseconds() - Start) / 1e3);

  cl_kernel Kernel = clCreateKernel(Program, "sum", NULL);
  cl_mem Data = clCreateBuffer(Context, 0, GroupSize * sizeof(int), NULL, NULL);
  check(clSetKernelArg(Kernel, 0, sizeof(cl_mem), (const void *)&Data));
  check(clSetKernelArg(Kernel, 1, GroupSize * sizeof(int), NULL));
  printf("first %d launches: %.2f ms\n", LaunchesInRound,
         timeRound(Queue, Kernel) * LaunchesInRound / 1e3);

  double Times[Rounds] = {timeRound(Queue, Kernel)};
  long Before = peakKibibytes();
  for (int Round = 0; Round < Rounds; ++Round)
    Times[Round] = timeRound(Queue, Kernel);
  long Growth = peakKibibytes() - Before;
  qsort(Times, Rounds, sizeof *Times, compareTimes);
  printf("launch: %.2f us\ngrowth over %d launches: %ld KiB\n",
         Times[Rounds / 2], Rounds * LaunchesInRound, Growth);
  return 0;
}
