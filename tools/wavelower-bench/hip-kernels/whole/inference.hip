// Whole kernels of a language model. Each block has a row of 1,024 values.

#include <hip/hip_runtime.h>

template <class Op> __device__ float warp_reduce(float value, Op op) {
#pragma unroll
  for (int mask = 16; mask > 0; mask >>= 1)
    value = op(value, __shfl_xor(value, mask, 32));
  return value;
}

template <class Op> __device__ float block_reduce(float value, float identity, Op op) {
  __shared__ float partial[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  value = warp_reduce(value, op);
  if (lane == 0)
    partial[warp] = value;
  __syncthreads();
  return warp_reduce(lane < blockDim.x / 32 ? partial[lane] : identity, op);
}

struct Sum {
  __device__ float operator()(float a, float b) const { return a + b; }
};
struct Max {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

// bench: global 1024
// bench: local 256
// bench: buffer f32 4096 fill=-4..4
// bench: buffer f32 4096
// bench: value i32 1024
extern "C" __global__ void rms_norm(const float *in, float *out, int columns) {
  in += blockIdx.x * columns;
  out += blockIdx.x * columns;
  float squares = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    squares += in[i] * in[i];
  float scale = rsqrtf(block_reduce(squares, 0, Sum()) / columns + 1e-6f);
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    out[i] = in[i] * scale;
}

extern "C" __global__ void softmax(const float *in, float *out, int columns) {
  in += blockIdx.x * columns;
  out += blockIdx.x * columns;
  float largest = -INFINITY, sum = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    largest = fmaxf(largest, in[i]);
  largest = block_reduce(largest, -INFINITY, Max());
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    sum += out[i] = __expf(in[i] - largest);
  float scale = 1 / block_reduce(sum, 0, Sum());
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    out[i] *= scale;
}

struct Best {
  float value;
  int index;
};

__device__ Best warp_best(Best best) {
#pragma unroll
  for (int mask = 16; mask > 0; mask >>= 1) {
    Best other = {__shfl_xor(best.value, mask, 32), __shfl_xor(best.index, mask, 32)};
    if (other.value > best.value)
      best = other;
  }
  return best;
}

extern "C" __global__ void arg_max(const float *in, int *out, int columns) {
  __shared__ Best partial[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  Best best = {-INFINITY, -1};
  for (int i = threadIdx.x; i < columns; i += blockDim.x)
    if (float value = in[blockIdx.x * columns + i]; value > best.value)
      best = {value, i};
  best = warp_best(best);
  if (lane == 0)
    partial[warp] = best;
  __syncthreads();
  if (warp == 0) {
    best = warp_best(lane < blockDim.x / 32 ? partial[lane] : Best{-INFINITY, -1});
    if (lane == 0)
      out[blockIdx.x] = best.index;
  }
}

// Each run of 32 values becomes bytes, with their scale and their sum.
//
// bench: kernel quantise
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-4..4
// bench: buffer i8 1024
// bench: buffer f32x2 32
extern "C" __global__ void quantise(const float *in, signed char *bytes, float2 *summaries) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = in[i];
  float scale = warp_reduce(fabsf(value), Max()) / 127, sum = warp_reduce(value, Sum());
  bytes[i] = scale == 0 ? 0 : roundf(value / scale);
  if (i % 32 == 0)
    summaries[i / 32] = make_float2(scale, sum);
}
