//===- Launch.h - A kernel launch, whatever runs it -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_TOOLS_LAUNCH_LAUNCH_H
#define WAVELOWER_TOOLS_LAUNCH_LAUNCH_H

#include "Launch/ElementType.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace wavelower {

constexpr uint64_t MaxBufferBytes = 1 << 30;

/// How to read a buffer's bytes when printing them.
struct BufferLayout {
  ElementType Element;
  /// The size of a packet, if the buffer is a pipe.
  std::optional<uint64_t> PacketBytes;
};

/// Global memory that the kernel reads and changes in place.
struct Buffer {
  std::vector<uint8_t> Bytes;
  BufferLayout Layout;
  /// The file that it came from and goes back to, if any.
  std::string Path;
};

struct KernelArgument {
  enum class Kind { Buffer, Value, Local };
  Kind Is;
  unsigned BufferIndex = 0;
  std::vector<uint8_t> Value;
  uint32_t LocalBytes = 0;
};

/// A kernel and its grid.
struct KernelCall {
  std::string Kernel;
  unsigned Dimensions = 1;
  std::array<uint32_t, 3> GlobalSize = {1, 1, 1};
  std::array<uint32_t, 3> LocalSize = {1, 1, 1};
  std::array<uint64_t, 3> GlobalOffset = {0, 0, 0};
  /// Where its own start among the launch's arguments.
  unsigned FirstArgument = 0;

  /// Sets the grid from lists of the form X[,Y[,Z]]. \p Offset may be empty.
  llvm::Error setGrid(llvm::StringRef Global, llvm::StringRef Local,
                      llvm::StringRef Offset = "");

  /// The number of groups along \p Axis, a short last one included.
  uint32_t groupCount(unsigned Axis) const {
    return (GlobalSize[Axis] - 1) / LocalSize[Axis] + 1;
  }
};

struct Launch : KernelCall {
  /// The kernels that run beside this one.
  std::vector<KernelCall> Others;
  /// Those of all kernels, in order.
  std::vector<KernelArgument> Arguments;
  /// Arguments that name the same file share one buffer.
  std::vector<Buffer> Buffers;

  /// Appends the argument that \p Spec, the value of an --arg, describes.
  llvm::Error addArgument(llvm::StringRef Spec);
};

/// Parses the packet of a pipe: an element type or a number of bytes.
llvm::Expected<BufferLayout> parsePacket(llvm::StringRef Text);

} // namespace wavelower

#endif
