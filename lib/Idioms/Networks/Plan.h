//===- Plan.h - What takes the place of a network -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_PLAN_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_PLAN_H

#include "Idioms/Networks/Aftermath.h"
#include "Idioms/Networks/LaneProgram.h"

namespace wavelower {

/// After one barrier, the group's first wave does the work of all.
struct NetworkPlan {
  /// How each work-item gets a value of the network that it goes on to use.
  struct Handover {
    llvm::Instruction *I;
    /// It takes the work-item's id. If null, the value is the next of the
    /// program's results.
    std::function<llvm::Value *(llvm::IRBuilderBase &, llvm::Value *)> Emit;
  };

  Launch Assumed;
  llvm::Instruction *Begin, *End;
  llvm::SmallVector<llvm::FenceInst *> Fences;
  llvm::SetVector<llvm::Instruction *> Hoisted;
  llvm::Instruction *HoistPoint;

  LaneProgram Program;
  std::vector<Handover> Handovers;
  /// Whether other waves wait for the first, and then for each other's loads.
  bool WaitsForResults = false, WaitsForReloads = false;

  unsigned barriers() const { return 1 + WaitsForResults + WaitsForReloads; }
};

/// \p TestCost is what each wave pays to find that it may follow the plan. The
/// error says why there is none.
llvm::Expected<NetworkPlan> planNetwork(const IdiomContext &C,
                                        const Network &Net, Aftermath After,
                                        const Launch &Assumed,
                                        unsigned TestCost);

/// All the plans are for one network. The first whose launch it is, is
/// followed; if there is none, the network runs as it did.
void applyPlans(const IdiomContext &C, llvm::ArrayRef<NetworkPlan> Plans);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_PLAN_H
