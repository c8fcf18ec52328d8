//===- GroupSize.cpp - The group size that an option states ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/GroupSize.h"
#include "Support/CallGraph.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

constexpr StringLiteral RequiredSize = "reqd_work_group_size";

/// The device launches such a kernel, with a size that the host never sees.
static bool isEnqueuedBlock(const Function &Kernel) {
  return Kernel.getName().contains("_block_invoke") &&
         Kernel.getName().ends_with("_kernel");
}

static MDNode *asMetadata(LLVMContext &Context, ArrayRef<unsigned> Size) {
  SmallVector<Metadata *, 3> Extents;
  for (unsigned Extent : Size)
    Extents.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Extent)));
  return MDNode::get(Context, Extents);
}

static void admitGroups(FunctionSet Kernels, unsigned Items,
                        const Platform &Target) {
  addCallees(Kernels);
  for (Function *F : Kernels)
    if (!Target.isKernel(*F))
      Target.admitGroupsOf(*F, Items);
}

static bool raiseBounds(Module &M, const Platform &Target, unsigned Items) {
  FunctionSet Raised;
  // Another file's kernel may call the copy of a kernel's body.
  for (Function &F : M)
    if (Items && !F.isDeclaration() && Target.raiseDefaultBound(F, Items))
      Raised.insert(&F);
  admitGroups(Raised, Items, Target);
  return !Raised.empty();
}

static bool requireSize(Module &M, const Platform &Target,
                        const Options &Opts) {
  auto [X, Y, Z] = Opts.GroupSize;
  if (!X)
    return false;

  // Before clang 21 a kernel may be called, and so run in its caller's groups.
  MDNode *Size = asMetadata(M.getContext(), Opts.GroupSize);
  FunctionSet InOtherGroups;
  for (Function &F : M)
    if (Target.isKernel(F) &&
        (isEnqueuedBlock(F) ||
         (F.hasMetadata(RequiredSize) && F.getMetadata(RequiredSize) != Size)))
      InOtherGroups.insert(&F);
  addCallees(InOtherGroups);

  FunctionSet Reached;
  for (Function &F : M) {
    if (F.isDeclaration() || !Target.isKernel(F) ||
        F.hasMetadata(RequiredSize) || InOtherGroups.contains(&F) ||
        !Target.boundLaunches(F, Opts.GroupSize))
      continue;
    F.setMetadata(RequiredSize, Size);
    // For OpenCL this follows when the ids have been lowered.
    if (languageOf(M) == Language::Offload)
      Target.avoidOptimizerFaults(F);
    Reached.insert(&F);
  }
  admitGroups(Reached, X * Y * Z, Target);
  return !Reached.empty();
}

bool wavelower::stateGroupSize(Module &M, const Platform &Target,
                               const Options &Opts) {
  bool Changed = requireSize(M, Target, Opts);
  return raiseBounds(M, Target, Opts.MaxGroupSize) || Changed;
}
