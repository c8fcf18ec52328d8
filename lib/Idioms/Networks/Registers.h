//===- Registers.h - Gets terms into the lanes that want them -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_REGISTERS_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_REGISTERS_H

#include "Idioms/Networks/LaneProgram.h"

namespace wavelower {

/// Builds a LaneProgram, and knows what each register holds in each lane. Each
/// input and result has one lane as its home, and is moved from there.
class Registers {
public:
  using Register = LaneProgram::Register;
  using Operands = llvm::ArrayRef<std::pair<Register, llvm::Type *>>;

  Registers(const Network &Net, LaneEmitter &Lanes, unsigned MaxCost)
      : Net(Net), Lanes(Lanes), MaxCost(MaxCost) {}
  virtual ~Registers() = default;

  /// Nothing if it takes code that is irregular or too long.
  std::optional<Register> gather(const Terms &Wanted, llvm::Type *Ty);

protected:
  /// Both are for an Input or a Result.
  virtual unsigned homeOf(Term T) const = 0;
  /// Adds a register that has \p T in its home.
  virtual bool computeAtHome(Term T) = 0;

  /// \p Holds may be empty.
  Register add(llvm::Type *Ty, Operands Inputs, Terms Holds, unsigned Cost,
               LaneProgram::Emitter Emit);
  /// \p Cells has one for each lane, or -1.
  std::optional<Register> load(llvm::ArrayRef<int> Cells);
  unsigned wordsIn(llvm::Type *Ty) const;

  const Network &Net;
  LaneEmitter &Lanes;
  LaneProgram Program;

private:
  LaneMask lanesServed(Register R, const Terms &Wanted) const;
  std::optional<Register> bestFor(const Terms &Wanted, LaneMask Open) const;
  Register addShared(const Terms &Wanted, LaneMask Open, llvm::Type *Ty);
  Register merge(Register Old, Register New, LaneMask MustChange,
                 LaneMask MustStay, llvm::Type *Ty);
  std::optional<Register> assemble(const Terms &Wanted, llvm::Type *Ty);
  bool bringFromHomes(const Terms &Wanted, LaneMask &Away, llvm::Type *Ty);

  unsigned MaxCost;
  std::vector<Terms> Contents;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_REGISTERS_H
