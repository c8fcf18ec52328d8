//===- Remarks.h - What -Rpass says of each call --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_REMARKS_H
#define WAVELOWER_LIB_LOWERING_REMARKS_H

#include "Builtins/Builtin.h"

namespace wavelower {

/// Collects what the lowerings say of the calls of one function. All texts are
/// literals.
class Remarks {
public:
  explicit Remarks(llvm::LLVMContext &Context);

  /// What was emitted for \p Call. The last word counts.
  void setForm(const Builtin &Call, llvm::StringRef Form);
  /// What would make it cheaper.
  void addHint(const Builtin &Call, llvm::StringRef Hint);
  /// Reports both. The call must still exist.
  void emit(const Builtin &Call);

private:
  struct Texts {
    llvm::StringRef Form = "inline code";
    llvm::SmallVector<llvm::StringRef, 1> Hints;
  };

  bool AreWanted;
  llvm::DenseMap<const llvm::CallBase *, Texts> Pending;
};

} // namespace wavelower

#endif
