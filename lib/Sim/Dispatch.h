//===- Dispatch.h - What the runtime and the hardware set up --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_DISPATCH_H
#define WAVELOWER_LIB_SIM_DISPATCH_H

#include "Sim/Decoder.h"
#include "Sim/Wave.h"

namespace wavelower::sim {

/// The memory image of a launch, and the state in which its waves start.
class Dispatch {
public:
  Dispatch(const CodeObject &Object, const Kernel &K, const Decoder &Code,
           const Grid &L, LaunchState &Shared);
  Dispatch(const Dispatch &) = delete;
  Dispatch &operator=(const Dispatch &) = delete;
  ~Dispatch();

  /// Checks the launch against the kernel and maps what the kernel reads.
  llvm::Error prepare(llvm::ArrayRef<Argument> Given, uint64_t PrintfBuffer);

  uint64_t groupCount() const;
  /// Creates group \p Number, counted with X fastest.
  std::unique_ptr<Group> startGroup(uint64_t Number, bool CheckRaces,
                                    Random &Junk) const;

private:
  llvm::Error checkSizes() const;
  llvm::Error mapSegments();
  llvm::Error writeExplicitArguments(llvm::ArrayRef<Argument> Given);
  llvm::Error writeArgument(const Parameter &P, const Argument &Given);
  void writeHiddenArguments(uint64_t PrintfBuffer);
  void writePacket();
  void setScalarRegisters(Wave &W, unsigned WavesInGroup) const;
  void setWorkItemIds(Wave &W, std::array<uint32_t, 3> GroupSize) const;

  const Kernel &K;
  const Target &For;
  const uint64_t Entry;
  const Grid &L;
  LaunchState &Shared;
  const bool PacksIds, HasGroupIdsInTtmps;
  const uint64_t MaxLdsBytes;

  std::vector<uint8_t> Arguments, Packet, HsaQueue;
  uint64_t ArgumentsAddress = 0, PacketAddress = 0, QueueAddress = 0;
  uint64_t LdsBytes, ScratchBytes;
};

} // namespace wavelower::sim

#endif
