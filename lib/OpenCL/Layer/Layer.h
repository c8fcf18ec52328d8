//===- Layer.h - What the parts of the layer share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_LAYER_LAYER_H
#define WAVELOWER_LIB_OPENCL_LAYER_LAYER_H

#include "OpenCL/API.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>
#include <mutex>

namespace wavelower::opencl::layer {

/// The next layer, or the vendor's runtime.
extern cl_icd_dispatch Next;

// Each puts the calls that it intercepts into the table.
void interceptBuilds(cl_icd_dispatch &Table);
void interceptDevices(cl_icd_dispatch &Table);
void interceptKernels(cl_icd_dispatch &Table);
void interceptPipes(cl_icd_dispatch &Table);
void interceptPrograms(cl_icd_dispatch &Table);

/// Asks a clGet...Info function for a value, which is zero if that fails.
template <typename T, typename Function, typename... Key>
T ask(Function Query, Key... Keys) {
  std::array<T, 1> Value = {};
  Query(Keys..., sizeof Value, static_cast<void *>(Value.data()), nullptr);
  return Value[0];
}

template <typename T, typename Function, typename... Key>
std::vector<T> askArray(Function Query, Key... Keys) {
  size_t Bytes = 0;
  if (Query(Keys..., 0, nullptr, &Bytes) != CL_SUCCESS)
    return {};
  std::vector<T> Values(Bytes / sizeof(std::array<T, 1>));
  Query(Keys..., Bytes, static_cast<void *>(Values.data()), nullptr);
  return Values;
}

template <typename Function, typename... Key>
std::string askText(Function Query, Key... Keys) {
  std::vector<char> Text = askArray<char>(Query, Keys...);
  return {Text.begin(), llvm::find(Text, '\0')};
}

/// Our records of the vendor's objects, whose handles the application holds. A
/// record must go before its object does, as the handle may then be reused.
template <typename T> class Registry {
public:
  static void add(const void *Handle, std::shared_ptr<T> Record) {
    std::lock_guard Guard(instance().Lock);
    instance().Entries[Handle] = {std::move(Record), 1};
  }

  static std::shared_ptr<T> find(const void *Handle) {
    std::lock_guard Guard(instance().Lock);
    return instance().Entries.lookup(Handle).Record;
  }

  static void retain(const void *Handle) {
    std::lock_guard Guard(instance().Lock);
    if (auto It = instance().Entries.find(Handle);
        It != instance().Entries.end())
      ++It->second.References;
  }

  static void release(const void *Handle) {
    // Destroyed after the lock is released.
    std::shared_ptr<T> Last;
    std::lock_guard Guard(instance().Lock);
    auto It = instance().Entries.find(Handle);
    if (It == instance().Entries.end() || --It->second.References)
      return;
    Last = std::move(It->second.Record);
    instance().Entries.erase(It);
  }

private:
  /// Never destroyed: applications call OpenCL from their own destructors.
  static Registry &instance() {
    static auto *Only = new Registry;
    return *Only;
  }

  struct Entry {
    std::shared_ptr<T> Record;
    size_t References = 0;
  };
  std::mutex Lock;
  llvm::DenseMap<const void *, Entry> Entries;
};

} // namespace wavelower::opencl::layer

#endif
