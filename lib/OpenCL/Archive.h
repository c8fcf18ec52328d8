//===- Archive.h - Records as bytes, with a checksum ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_ARCHIVE_H
#define WAVELOWER_LIB_OPENCL_ARCHIVE_H

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace wavelower::opencl {

// A record has a static member fields(Self), which ties its fields together.
// They are numbers, strings of any bytes, arrays, vectors and records.

/// A hash of \p Bytes in hexadecimal, of DigestSize letters.
std::string digestOf(llvm::StringRef Bytes);
constexpr size_t DigestSize = 32;

class ArchiveWriter {
public:
  template <typename T> void write(const T &Value) {
    if constexpr (std::is_scalar_v<T>)
      llvm::encodeULEB128(uint64_t(Value), OS);
    else
      std::apply([&](auto &...Field) { (write(Field), ...); },
                 T::fields(Value));
  }
  void write(const std::string &Text) {
    write(Text.size());
    OS << Text;
  }
  template <typename T> void write(const std::vector<T> &Values) {
    write(Values.size());
    for (const T &Value : Values)
      write(Value);
  }
  template <typename T, size_t N> void write(const std::array<T, N> &Values) {
    for (const T &Value : Values)
      write(Value);
  }

  std::string Bytes;

private:
  llvm::raw_string_ostream OS{Bytes};
};

class ArchiveReader {
public:
  explicit ArchiveReader(llvm::StringRef Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0) {}

  template <typename T> void read(T &Value) {
    if constexpr (std::is_scalar_v<T>)
      Value = T(Data.getULEB128(At));
    else
      std::apply([&](auto &...Field) { (read(Field), ...); }, T::fields(Value));
  }
  void read(std::string &Text) {
    Text = Data.getBytes(At, Data.getULEB128(At));
  }
  template <typename T> void read(std::vector<T> &Values) {
    for (uint64_t Left = Data.getULEB128(At); Left && At; --Left)
      read(Values.emplace_back());
  }
  template <typename T, size_t N> void read(std::array<T, N> &Values) {
    for (T &Value : Values)
      read(Value);
  }

  /// Whether the bytes held exactly what was read.
  bool finish() { return !llvm::errorToBool(At.takeError()) && Data.eof(At); }

private:
  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor At{0};
};

template <typename T> std::string pack(const T &Record) {
  ArchiveWriter Writer;
  Writer.write(Record);
  return digestOf(Writer.Bytes) + Writer.Bytes;
}

/// Fails on bytes that are damaged or cut short.
template <typename T> std::optional<T> unpack(llvm::StringRef Packed) {
  llvm::StringRef Bytes = Packed.substr(DigestSize);
  if (Packed.take_front(DigestSize) != digestOf(Bytes))
    return std::nullopt;
  T Record;
  ArchiveReader Reader(Bytes);
  Reader.read(Record);
  return Reader.finish() ? std::optional(std::move(Record)) : std::nullopt;
}

} // namespace wavelower::opencl

#endif
