//===- Platform.h - The target of a module --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_PLATFORM_H
#define WAVELOWER_LIB_TARGET_PLATFORM_H

#include "Target/Dispatch.h"
#include "Target/Memory.h"
#include "Target/Wave.h"
#include "wavelower/Options.h"

namespace wavelower {

/// What a module was compiled from.
enum class Language {
  /// Or any other that has OpenCL's builtins, under one of their spellings.
  OpenCL,
  /// HIP or CUDA, where a function called get_local_id or barrier is the
  /// user's.
  Offload,
};

Language languageOf(const llvm::Module &M);

/// Answers questions about a module's target, and creates the three objects
/// that emit its instructions.
class Platform {
public:
  /// Null if the module is not for a target that we lower to.
  static std::unique_ptr<Platform> forModule(llvm::Module &M);
  virtual ~Platform() = default;

  bool isKernel(const llvm::Function &F) const;
  /// Whether \p F is a kernel that is only ever launched, never called.
  bool isEntryPoint(llvm::Function &F) const;
  /// Whether \p F may have callers that we cannot see. Launches do not count.
  bool isExposed(const llvm::Function &F) const;
  /// What the attributes of \p Kernel promise.
  GroupShape groupShapeOf(const llvm::Function &Kernel) const;
  /// Gives \p Kernel the target's own attributes for groups of exactly \p Size.
  /// Returns false, and changes nothing, if those that it has rule that out.
  virtual bool boundLaunches(llvm::Function &Kernel,
                             std::array<unsigned, 3> Size) const = 0;
  /// Lets \p Kernel have groups of up to \p Items, unless it states a bound.
  /// Returns whether that is more than before.
  virtual bool raiseDefaultBound(llvm::Function & /*Kernel*/,
                                 unsigned /*Items*/) const {
    return false;
  }
  /// Takes from \p Callee any promise that groups of \p Items would break.
  virtual void admitGroupsOf(llvm::Function & /*Callee*/,
                             unsigned /*Items*/) const {}

  /// Whether the chip of \p F can run waves of \p Lanes as well as others.
  virtual bool hasWavesOf(const llvm::Function & /*F*/,
                          unsigned /*Lanes*/) const {
    return false;
  }
  /// Only for a size that hasWavesOf() allows.
  virtual void setWaveSize(llvm::Function & /*F*/, unsigned /*Lanes*/) const {}
  /// Whether \p I would be wrong after that.
  virtual bool assumesWaveSize(const llvm::Instruction & /*I*/) const {
    return false;
  }

  /// Nothing for a space that kernels cannot write.
  std::optional<Space> spaceOf(unsigned AddressSpace) const;
  unsigned addressSpace(Space Where) const {
    return AddressSpaces[static_cast<size_t>(Where)];
  }
  bool isConstantSpace(unsigned AddressSpace) const {
    return AddressSpace == ConstantSpace;
  }

  /// Lanes that take the same path execute each instruction together.
  virtual bool runsInLockStep() const = 0;
  /// Whether a target intrinsic gives all work-items of a group one result.
  virtual bool isSameAcrossGroup(llvm::Intrinsic::ID Id) const = 0;
  /// If \p I is a plain barrier of the whole group: the memory that it orders,
  /// with the help of the fences beside it.
  virtual std::optional<FencedSpaces>
  asGroupBarrier(const llvm::Instruction &I) const = 0;
  /// The attribute by which a function promises not to use \p Id, if any.
  virtual llvm::StringRef attributeDenying(llvm::Intrinsic::ID /*Id*/) const {
    return "";
  }
  /// Whether \p Id usually differs in every lane. Only where
  /// Memory::forOneLane() gains from knowing.
  virtual bool numbersLanes(llvm::Intrinsic::ID /*Id*/) const { return false; }

  /// States in \p M what its producer left to the back end or the runtime to
  /// guess. Returns whether there was any such thing.
  virtual bool completeABI(llvm::Module & /*M*/, bool /*HasBuiltins*/) const {
    return false;
  }
  /// Keeps the optimiser from miscompiling \p Kernel and what it calls. Both
  /// return whether they changed anything.
  virtual bool avoidOptimizerFaults(llvm::Function & /*Kernel*/) const {
    return false;
  }
  /// The same for the back end. It comes after all other changes.
  virtual bool avoidBackEndFaults(llvm::Module & /*M*/) const { return false; }

  virtual std::unique_ptr<Dispatch> createDispatch(llvm::IRBuilderBase &B) = 0;
  virtual std::unique_ptr<Memory> createMemory(llvm::IRBuilderBase &B,
                                               MemoryKind Kind) = 0;
  /// Fails unless \p F is for a supported chip with a definite wave size.
  virtual llvm::Expected<std::unique_ptr<WaveEmitter>>
  createWave(llvm::IRBuilderBase &B, const llvm::Function &F) = 0;

protected:
  /// \p AddressSpaces has a number for each Space.
  Platform(std::array<unsigned, 4> AddressSpaces, unsigned ConstantSpace,
           llvm::CallingConv::ID KernelConvention)
      : AddressSpaces(AddressSpaces), ConstantSpace(ConstantSpace),
        KernelConvention(KernelConvention) {}

  /// Narrows \p Shape by the target's own attributes.
  virtual void applyLaunchBounds(const llvm::Function &Kernel,
                                 GroupShape &Shape) const = 0;

private:
  std::array<unsigned, 4> AddressSpaces;
  unsigned ConstantSpace;
  llvm::CallingConv::ID KernelConvention;
};

} // namespace wavelower

#endif
