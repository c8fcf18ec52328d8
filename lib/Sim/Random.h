//===- Random.h - Seeded random numbers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_RANDOM_H
#define WAVELOWER_LIB_SIM_RANDOM_H

#include <cstddef>
#include <cstdint>

namespace wavelower::sim {

/// SplitMix64. Unlike <random>'s distributions, it gives the same run with
/// every standard library.
class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) {}

  uint64_t next() {
    uint64_t Bits = State += 0x9e3779b97f4a7c15;
    Bits = (Bits ^ Bits >> 30) * 0xbf58476d1ce4e5b9;
    Bits = (Bits ^ Bits >> 27) * 0x94d049bb133111eb;
    return Bits ^ Bits >> 31;
  }

  uint32_t below(uint32_t Limit) { return (next() >> 32) * Limit >> 32; }

  /// A number whose size in bits is uniform between the two.
  uint32_t ofMagnitude(unsigned MinBits, unsigned MaxBits) {
    uint32_t Least = 1u << (MinBits + below(MaxBits - MinBits));
    return Least + below(Least);
  }

  void fill(uint32_t *Words, size_t Count) {
    for (size_t I = 0; I < Count; ++I)
      Words[I] = next();
  }

private:
  uint64_t State;
};

} // namespace wavelower::sim

#endif
