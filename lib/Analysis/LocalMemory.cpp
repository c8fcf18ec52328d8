//===- LocalMemory.cpp - How much local memory a function needs -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/LocalMemory.h"
#include "Support/CallGraph.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

MapVector<Function *, uint64_t> wavelower::countLocalBytes(
    Module &M, const Platform &Target,
    function_ref<uint64_t(const GlobalVariable &)> BytesOf) {
  MapVector<Function *, uint64_t> Bytes;
  for (GlobalVariable &Variable : M.globals()) {
    if (Target.spaceOf(Variable.getAddressSpace()) != Space::Local ||
        !Variable.getValueType()->isSized())
      continue;
    uint64_t Size = BytesOf(Variable);
    if (!Size)
      continue;
    FunctionSet Users;
    addUsers(Variable, Users);
    addCallers(Users);
    for (Function *F : Users)
      Bytes[F] += Size;
  }
  return Bytes;
}
