// Sums each row of a matrix. Nothing in this file knows about WaveLower.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int columns = 32;

extern "C" __global__ void row_sums(const float *matrix, float *sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = matrix[i];
  for (int mask = columns / 2; mask > 0; mask /= 2)
    sum += __shfl_xor(sum, mask, columns);
  if (i % columns == 0)
    sums[i / columns] = sum;
}

static void check(hipError_t status) {
  if (status == hipSuccess)
    return;
  std::fprintf(stderr, "row-sums: %s\n", hipGetErrorString(status));
  std::exit(1);
}

int main() {
  constexpr int rows = 2;
  std::vector<float> matrix(rows * columns), sums(rows);
  for (int i = 0; i < rows * columns; ++i)
    matrix[i] = i;

  float *device_matrix, *device_sums;
  check(hipMalloc(&device_matrix, matrix.size() * sizeof(float)));
  check(hipMalloc(&device_sums, sums.size() * sizeof(float)));
  check(hipMemcpy(device_matrix, matrix.data(), matrix.size() * sizeof(float),
                  hipMemcpyHostToDevice));
  row_sums<<<1, rows * columns>>>(device_matrix, device_sums);
  check(hipMemcpy(sums.data(), device_sums, sums.size() * sizeof(float),
                  hipMemcpyDeviceToHost));
  std::printf("%g %g\n", sums[0], sums[1]);
}
