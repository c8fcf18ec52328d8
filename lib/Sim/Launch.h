//===- Launch.h - What goes into a launch and what comes out --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_LAUNCH_H
#define WAVELOWER_LIB_SIM_LAUNCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <variant>
#include <vector>

namespace wavelower::sim {

/// Sizes in work-items. The axes past Dimensions keep their defaults.
struct Grid {
  unsigned Dimensions = 1;
  std::array<uint32_t, 3> GlobalSize = {1, 1, 1};
  std::array<uint32_t, 3> LocalSize = {1, 1, 1};
  std::array<uint64_t, 3> GlobalOffset = {0, 0, 0};

  /// The number of groups along \p Axis, a short last one included.
  uint32_t groupCount(unsigned Axis) const {
    assert(GlobalSize[Axis] && LocalSize[Axis] && "an empty grid");
    return (GlobalSize[Axis] - 1) / LocalSize[Axis] + 1;
  }
};

struct BufferArgument {
  uint64_t Address;
};
struct LocalArgument {
  uint32_t Bytes;
};
/// Little-endian bytes. Eight of them also fit a pointer.
using ValueArgument = std::vector<uint8_t>;
using Argument = std::variant<BufferArgument, LocalArgument, ValueArgument>;

struct CodeObject;
struct Kernel;

/// One kernel's part in a run.
struct KernelLaunch {
  const CodeObject &Object;
  const Kernel &K;
  Grid Size;
  llvm::ArrayRef<Argument> Arguments;
};

enum class Schedule { Random, RoundRobin, Oldest, Youngest, Starve, Mixed };

enum class MemoryModel {
  /// Every wave sees a global store as soon as it starts.
  Sequential,
  /// Caches keep old lines, and an access may finish as late as its wait.
  Weak
};

struct Options {
  uint64_t Seed = 0;
  Schedule Order = Schedule::Mixed;
  /// Of each kernel.
  unsigned ResidentGroups = 16;
  uint64_t MaxSteps = 1'000'000'000;
  bool CheckRaces = true;
  llvm::raw_ostream *Trace = nullptr;
  /// The address that the kernel is given for the records of printf.
  uint64_t PrintfBuffer = 0;
  /// Without signal handlers, a few invalid instructions crash the process.
  bool MayHandleSignals = true;
  MemoryModel Memory = MemoryModel::Sequential;
};

/// An instruction counts once for each wave that executes it.
struct Statistics {
  uint64_t Instructions = 0, Barriers = 0;
  uint64_t GlobalAtomics = 0, GlobalAtomicLanes = 0;
  uint64_t GlobalAccesses = 0, LdsAccesses = 0, ScratchAccesses = 0;
  uint64_t Groups = 0, Waves = 0, WaveSize = 0;
};

/// Why a launch was refused or stopped. The cause lets a front end choose an
/// error code, or give advice in its own terms.
class LaunchError : public llvm::ErrorInfo<LaunchError> {
public:
  enum class Cause {
    GridSize,
    GroupSize,
    Arguments,
    Resources,
    /// A deadlock while some groups had yet to start.
    TooFewResident,
    /// Anything else that the running kernel did.
    Fault
  };

  LaunchError(Cause Why, const llvm::Twine &Text)
      : Why(Why), Text(Text.str()) {}

  Cause cause() const { return Why; }
  void log(llvm::raw_ostream &OS) const override { OS << Text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  inline static char ID = 0;

private:
  Cause Why;
  std::string Text;
};

} // namespace wavelower::sim

#endif
