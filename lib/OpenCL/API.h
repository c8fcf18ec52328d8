//===- API.h - OpenCL's headers, and answers to its queries ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_API_H
#define WAVELOWER_LIB_OPENCL_API_H

#define CL_TARGET_OPENCL_VERSION 300
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <CL/cl_icd.h>
#include <cstring>

namespace wavelower::opencl {

/// The last three arguments of a clGet...Info call.
class Answer {
public:
  Answer(size_t Room, void *Out, size_t *Size)
      : Room(Room), Out(Out), Size(Size) {}

  /// The type is always spelled out, as the specification fixes it.
  template <typename T> cl_int value(const std::common_type_t<T> &Value) const {
    return array(llvm::ArrayRef<T>(Value));
  }

  template <typename T> cl_int array(llvm::ArrayRef<T> Values) const {
    auto *Begin = reinterpret_cast<const char *>(Values.begin());
    auto *End = reinterpret_cast<const char *>(Values.end());
    return bytes({Begin, size_t(End - Begin)});
  }

  cl_int text(llvm::StringRef Text) const { return bytes(Text.str() + '\0'); }

  cl_int bytes(llvm::StringRef Bytes) const {
    if (Out && Room < Bytes.size())
      return CL_INVALID_VALUE;
    if (Out)
      llvm::copy(Bytes, static_cast<char *>(Out));
    if (Size)
      *Size = Bytes.size();
    return CL_SUCCESS;
  }

  /// For CL_PROGRAM_BINARIES, whose caller passes the places to fill.
  cl_int binaries(size_t Devices, llvm::StringRef Binary) const {
    if (Out && Room < Devices * sizeof(char *))
      return CL_INVALID_VALUE;
    for (char *Place :
         llvm::ArrayRef(static_cast<char **>(Out), Out ? Devices : 0))
      if (Place)
        llvm::copy(Binary, Place);
    if (Size)
      *Size = Devices * sizeof(char *);
    return CL_SUCCESS;
  }

private:
  size_t Room;
  void *Out;
  size_t *Size;
};

inline void setStatus(cl_int *Out, cl_int Status) {
  if (Out)
    *Out = Status;
}

/// A list and its length must both be there or both be absent.
template <typename T> bool isList(cl_uint Count, const T *List) {
  return !Count == !List;
}

/// The source that clCreateProgramWithSource is given in pieces.
inline std::string joinSource(cl_uint Count, const char **Pieces,
                              const size_t *Lengths) {
  std::string Source;
  for (cl_uint I = 0; I < Count; ++I) {
    // Applications often count the terminator in.
    bool IsCounted = Lengths && Lengths[I];
    Source.append(Pieces[I],
                  strnlen(Pieces[I], IsCounted ? Lengths[I] : PTRDIFF_MAX));
  }
  return Source;
}

using ProgramCallback = void(CL_CALLBACK *)(cl_program, void *);

} // namespace wavelower::opencl

#endif
