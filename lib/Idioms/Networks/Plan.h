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

  struct Publication {
    llvm::Value *V;
    Cell Model;
    IndexFunction Offset;
  };

  Launch Assumed;
  llvm::Instruction *Begin, *End;
  llvm::SmallVector<llvm::FenceInst *> Fences;
  llvm::SetVector<llvm::Instruction *> Hoisted;
  llvm::Instruction *HoistPoint;

  std::vector<Publication> Publications;
  LaneProgram Program;
  std::vector<Handover> Handovers;
  /// Besides the barrier before the program, there may be one before the
  /// publications, one after the program and one after the handovers.
  bool WaitsToPublish = false, WaitsForResults = false, WaitsForReloads = false;

  unsigned barriers() const {
    return 1 + WaitsToPublish + WaitsForResults + WaitsForReloads;
  }
};

/// What a plan has to gain.
struct Bar {
  /// The most that it may cost, in instructions, for a hundred of the
  /// network's.
  int Percent;
  /// What each wave pays to find that it may follow the plan.
  unsigned TestCost;
};

/// The error says why there is none.
llvm::Expected<NetworkPlan> planNetwork(const IdiomContext &C,
                                        const Network &Net, Aftermath After,
                                        const Launch &Assumed, Bar ToClear);

/// All the plans are for one network. In a launch that none is for, it runs as
/// it did.
void applyPlans(const IdiomContext &C, llvm::ArrayRef<NetworkPlan> Plans);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_PLAN_H
