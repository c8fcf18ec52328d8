//===- Device.h - A simulated GPU -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_DEVICE_H
#define WAVELOWER_LIB_SIM_DEVICE_H

#include "Sim/CodeObject.h"
#include "Sim/Launch.h"
#include "Sim/Memory.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

namespace wavelower::sim {

/// Global memory and loaded code, which last from one launch to the next. Each
/// code object runs as the chip that it was built for. Not thread-safe.
class Device {
public:
  static constexpr uint64_t MaxAllocationBytes = uint64_t(1) << 32;

  /// Returns the address of \p Bytes zeros. Errors call them \p Name.
  llvm::Expected<uint64_t> allocate(uint64_t Bytes,
                                    const llvm::Twine &Name = "a buffer");
  /// The same for the caller's own bytes, which must last until they are freed.
  llvm::Expected<uint64_t> adopt(llvm::MutableArrayRef<uint8_t> Bytes,
                                 const llvm::Twine &Name = "a buffer");
  llvm::Error free(uint64_t Address);

  /// The bytes must lie in one allocation or one code object.
  llvm::Error read(uint64_t Address, llvm::MutableArrayRef<uint8_t> Out) const;
  llvm::Error write(uint64_t Address, llvm::ArrayRef<uint8_t> In);

  /// Each load has its own program-scope variables, with their initial values.
  /// The result is valid until it is unloaded.
  llvm::Expected<const CodeObject &> load(llvm::MemoryBufferRef File);
  void unload(const CodeObject &Object);

  /// Runs a kernel of \p Object to its end, or fails with a LaunchError. The
  /// device stays usable then, and memory keeps what the kernel had written.
  llvm::Expected<Statistics> launch(const CodeObject &Object, const Kernel &K,
                                    const Grid &Size,
                                    llvm::ArrayRef<Argument> Arguments,
                                    const Options &Opts = {});
  /// The same for several kernels at once. The statistics are their sums.
  llvm::Expected<Statistics>
  launchTogether(llvm::ArrayRef<KernelLaunch> Launches,
                 const Options &Opts = {});

private:
  bool isLoaded(const CodeObject &Object) const;

  GlobalMemory Memory;
  /// Both by address. An adopted allocation has no storage here.
  std::map<uint64_t, std::unique_ptr<llvm::WritableMemoryBuffer>> Allocations;
  std::map<uint64_t, std::unique_ptr<CodeObject>> Objects;
};

} // namespace wavelower::sim

#endif
