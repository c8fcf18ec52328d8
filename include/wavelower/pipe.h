//===- pipe.h - A pipe's memory, for host programs ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_PIPE_H
#define WAVELOWER_PIPE_H

// C99 or C++. The layout is the one that the ROCm runtime creates. The device
// is little-endian, and these functions assume that the host is too.

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// The packets start at this offset. Packet i is in slot i % capacity.
#define WAVELOWER_PIPE_HEADER_SIZE 128

/// The start of a pipe. The indices count packets and only grow.
struct WaveLowerPipeHeader {
  uint64_t ReadIndex;
  uint64_t WriteIndex;
  uint64_t Capacity;
};

/// The bytes to allocate, aligned to 128, for \p Capacity packets. Returns 0 if
/// either argument is 0 or the size does not fit in size_t.
static inline size_t wavelower_pipe_size(size_t PacketSize, uint32_t Capacity) {
  if (PacketSize == 0 || Capacity == 0 ||
      PacketSize > (SIZE_MAX - WAVELOWER_PIPE_HEADER_SIZE) / Capacity)
    return 0;
  return WAVELOWER_PIPE_HEADER_SIZE + PacketSize * Capacity;
}

/// Makes \p Pipe empty. It writes only the header, so that is all that needs
/// copying to the device.
static inline void wavelower_pipe_init(void *Pipe, uint32_t Capacity) {
  struct WaveLowerPipeHeader Header = {0, 0, Capacity};
  memset(Pipe, 0, WAVELOWER_PIPE_HEADER_SIZE);
  memcpy(Pipe, &Header, sizeof Header);
}

/// The packets written and not yet read. No kernel may be using the pipe.
static inline uint64_t wavelower_pipe_num_packets(const void *Pipe) {
  struct WaveLowerPipeHeader Header;
  memcpy(&Header, Pipe, sizeof Header);
  return Header.WriteIndex - Header.ReadIndex;
}

#endif
