//===- OperationTable.cpp - Finds operations by name ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/OperationTable.h"

namespace wavelower::sim {

Operation &OperationTable::insert(std::string_view Names, const Operation &Op) {
  Operation &Stored = Operations.emplace_back(Op);
  std::string Name;
  for (char C : Names) {
    if (C == ' ')
      ByName.emplace(std::exchange(Name, {}), &Stored);
    else if (C == '$')
      Name += CurrentType;
    else if (C == '#')
      Name += CurrentType.substr(1);
    else
      Name += C;
  }
  ByName.emplace(Name, &Stored);
  return Stored;
}

const Operation *OperationTable::find(std::string_view Name) const {
  auto Found = ByName.find(std::string(Name));
  return Found == ByName.end() ? nullptr : Found->second;
}

const Operation *findOperation(std::string_view Name) {
  static const OperationTable Table = [] {
    OperationTable New;
    addIntegerOperations(New);
    addBitOperations(New);
    addFloatOperations(New);
    addConversions(New);
    return New;
  }();
  return Table.find(Name);
}

} // namespace wavelower::sim
