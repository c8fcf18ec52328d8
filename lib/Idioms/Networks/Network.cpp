//===- Network.cpp - What a group computes in local memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Network.h"

using namespace llvm;
using namespace wavelower;

void Network::forEachCellIn(const Span &Bytes,
                            function_ref<void(unsigned)> Visit) const {
  for (const auto &[Base, ByOffset] : Arrays) {
    if (Bytes.Base && Bytes.Base != Base)
      continue;
    auto Entry = ByOffset.upper_bound(Bytes.Begin);
    if (Entry != ByOffset.begin())
      --Entry;
    for (; Entry != ByOffset.end() && Entry->first < Bytes.End; ++Entry)
      if (Cells[Entry->second].span().overlaps(Bytes))
        Visit(Entry->second);
  }
}
