//===- OCKL.cpp - The group functions of ROCm's device library ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Table.h"

using namespace llvm;
using namespace wavelower;

// The library's wave reductions and scans are DPP ladders already.
void wavelower::addOCKL(Table &T) {
  T.Symbols = Mangling::Plain;
  for (auto [Name, Combine] : {std::pair{"add", Combiner::Add},
                               {"and", Combiner::And},
                               {"or", Combiner::Or}}) {
    Meaning &Means = T.add(Twine("__ockl_wgred_") + Name + "_i32",
                           Operation::Reduce, Shape::T, {parameter::Operand})
                         .on(types::I32)
                         .combining(Combine)
                         .among(Scope::WorkGroup)
                         .Means;
    Means.MimicsLibrary = true;
    // HIP's __syncthreads_count is nothing but this call.
    Means.Sync.Spaces = {/*Local=*/true, /*Global=*/true};
  }
}
