//===- Fold.h - Reductions and scans within one wave ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_COLLECTIVES_FOLD_H
#define WAVELOWER_LIB_LOWERING_COLLECTIVES_FOLD_H

#include "Lowering/Exchange/Exchange.h"

namespace wavelower {

/// A reduction or scan to compute. It need not be what a call asks for.
struct FoldRequest {
  FoldOp Kind;
  Combiner Combine;
  /// A use, because the value may be a call that is lowered in the meantime.
  const llvm::Use &Operand;
  /// The operand counts only as true or false.
  bool IsLogical = false;
  bool IsUniform = false;
};

/// The arithmetic of one reduction or scan. Values are accumulated as i1, i32,
/// i64, float or double, whatever the source type is.
class Fold {
public:
  Fold(Emitter &E, const FoldRequest &Request);
  /// The fold that \p S asks for.
  Fold(Emitter &E, const Site &S)
      : Fold(E, {narrowTo<OperationKind::Fold>(S.Op), S.Combine,
                 *S.use(Role::Value), S.Logical, S.Known.UniformValue}) {}

  bool isReduction() const { return Request.Kind == FoldOp::Reduce; }
  bool isInclusive() const { return Request.Kind == FoldOp::InclusiveScan; }
  bool isExclusive() const { return Request.Kind == FoldOp::ExclusiveScan; }

  Combiner op() const { return Op; }
  llvm::Type *type() const { return Accumulator; }
  llvm::Constant *identity() const { return identityOf(Op, Accumulator); }

  /// The operand as an accumulator.
  llvm::Value *operand();
  /// An accumulator as a result of the operand's type.
  llvm::Value *result(llvm::Value *Accumulated);

  /// Whether repeat() applies: the operand is uniform and has a closed form.
  bool isRepetition() const;
  /// The fold of \p Count copies of the operand. 0 only for an exclusive scan.
  llvm::Value *repeat(llvm::Value *Count);

  struct Parts {
    /// The fold that was asked for.
    llvm::Value *Own;
    /// The fold of all lanes.
    llvm::Value *Total;
    /// If there is one, the last lane has the total here at no extra cost.
    llvm::Value *Inclusive = nullptr;
  };
  Parts overWave(const LaneSet &Lanes);
  /// What this fold, a scan, takes from \p Scan, which is that of \p V.
  llvm::Value *ownPartOf(const WaveScan &Scan, llvm::Value *V);
  /// Whether overWave() takes a ballot where others take a ladder of moves.
  bool isOfBooleans() const;

private:
  llvm::Value *encode(llvm::Value *V);
  llvm::Value *flipNegative(llvm::Value *Bits);
  Parts overBooleans(const LaneSet &Lanes);
  bool usesKeys() const;

  Emitter &E;
  FoldRequest Request;
  llvm::Type *SourceType;
  Combiner Op;
  llvm::Type *Accumulator;
};

/// WaveScan::Exclusive, in the cheapest way for \p Op.
llvm::Value *exclusiveOf(llvm::IRBuilderBase &B, Combiner Op,
                         const WaveScan &Scan, llvm::Value *V);

/// For scratch that several work-items write at once.
constexpr Synchronization RelaxedInGroup{
    llvm::AtomicOrdering::Monotonic, Scope::WorkGroup, {}};

/// The commonest size of a group.
constexpr unsigned UsualItems = 256;

/// The forms of a fold in a group of several waves. Booleans cannot rake.
std::unique_ptr<Exchange> createDirectFold(Emitter &E, const Site &S);
std::unique_ptr<Exchange> createRakingFold(Emitter &E, const Site &S);
std::unique_ptr<Exchange> createAdaptiveFold(Emitter &E, const Site &S);
std::unique_ptr<Exchange> createAtomicFold(Emitter &E, const Site &S);
/// Whether \p F has an atomic, and its waves may combine in any order.
bool canFoldAtomically(const Fold &F);

} // namespace wavelower

#endif
