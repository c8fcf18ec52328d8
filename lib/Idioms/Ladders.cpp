//===- Ladders.cpp - Reductions and scans made of shuffles ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Ladders.h"

using namespace llvm;
using namespace wavelower;

/// A move, a select and an operation for each doubling, and some to spare.
constexpr unsigned MaxLadderSteps = 32;

namespace {
/// For each lane, the lanes whose inputs it has combined, if it is such a
/// value.
using Inputs = SmallVector<std::optional<LaneMask>, 0>;

/// Runs the users of a shuffle on sets of lanes in place of numbers.
class LadderTracer {
public:
  LadderTracer(const Shuffler &Shuffles, LaneValues &Values, Value *Input,
               Combiner Op)
      : Shuffles(Shuffles), Values(Values), Op(Op) {
    Inputs Own;
    for (unsigned Lane : seq(Values.size()))
      Own.push_back(LaneMask(1) << Lane);
    Traced[Input] = Own;
    Traced[identityOf(Op, Input->getType())] = Inputs(Values.size(), 0);
  }

  /// Fails unless \p I is a step whose operands were traced.
  bool trace(Instruction &I);
  bool has(const Value *V) const { return Traced.contains(V); }
  std::optional<LadderShape> shapeOf(const Instruction &I,
                                     LaneMask Lanes) const;

private:
  Inputs traceShuffle(Instruction &I, const Inputs &Data);
  Inputs traceSelect(Value *Condition, const Inputs &IfTrue,
                     const Inputs &IfFalse);
  Inputs traceOperation(const Inputs &Left, const Inputs &Right) const;

  const Shuffler &Shuffles;
  LaneValues &Values;
  Combiner Op;
  DenseMap<const Value *, Inputs> Traced;
};
} // namespace

Inputs LadderTracer::traceShuffle(Instruction &I, const Inputs &Data) {
  Inputs Result(Values.size());
  if (std::optional<LaneSources> Sources =
          Values.sourcesOf(I, Values.allLanes()))
    for (auto [Lane, Source] : enumerate(*Sources))
      Result[Lane] = Data[Source];
  return Result;
}

Inputs LadderTracer::traceSelect(Value *Condition, const Inputs &IfTrue,
                                 const Inputs &IfFalse) {
  LaneMask MayBeTrue = Values.lanesWhere(Condition, true),
           MayBeFalse = Values.lanesWhere(Condition, false);
  Inputs Result(Values.size());
  for (unsigned Lane : seq(Values.size()))
    if ((MayBeTrue ^ MayBeFalse) >> Lane & 1)
      Result[Lane] = MayBeTrue >> Lane & 1 ? IfTrue[Lane] : IfFalse[Lane];
  return Result;
}

Inputs LadderTracer::traceOperation(const Inputs &Left,
                                    const Inputs &Right) const {
  Inputs Result;
  for (auto [Some, Others] : zip_equal(Left, Right))
    if (Some && Others && (isIdempotent(Op) || !(*Some & *Others)))
      Result.push_back(*Some | *Others);
    else
      Result.emplace_back();
  return Result;
}

bool LadderTracer::trace(Instruction &I) {
  auto HasOperands = [&](unsigned First) {
    return has(I.getOperand(First)) && has(I.getOperand(First + 1));
  };
  auto Operand = [&](unsigned Number) -> const Inputs & {
    return Traced.at(I.getOperand(Number));
  };
  Inputs Result;
  if (Use *Data = Shuffles.dataOf(I); Data && has(*Data))
    Result = traceShuffle(I, Traced.at(*Data));
  else if (isa<SelectInst>(I) && HasOperands(1))
    Result = traceSelect(I.getOperand(0), Operand(1), Operand(2));
  else if (combinerOf(I) == Op && HasOperands(0))
    Result = traceOperation(Operand(0), Operand(1));
  else
    return false;
  Traced[&I] = std::move(Result);
  return true;
}

std::optional<LadderShape> LadderTracer::shapeOf(const Instruction &I,
                                                 LaneMask Lanes) const {
  const Inputs &Found = Traced.at(&I);
  for (auto Kind : {LadderShape::Reduction, LadderShape::Scan})
    for (unsigned Size = Values.size(); Size > 1; Size /= 2)
      if (all_of(seq(Values.size()), [&](unsigned Lane) {
            unsigned Place = Lane % Size,
                     Count = Kind == LadderShape::Scan ? Place + 1 : Size;
            return !(Lanes >> Lane & 1) ||
                   Found[Lane] == maskTrailingOnes<LaneMask>(Count)
                                      << (Lane - Place);
          }))
        return LadderShape{Kind, Size, Op};
  return std::nullopt;
}

static std::optional<Combiner> operatorAfter(const Instruction &Shuffle) {
  if (Shuffle.use_empty())
    return std::nullopt;
  const Instruction *Next = Shuffle.user_back();
  if (isa<SelectInst>(Next) && !Next->use_empty())
    Next = Next->user_back();
  return combinerOf(*Next);
}

std::optional<Ladder> wavelower::findLadder(Instruction &First,
                                            const Shuffler &Shuffles,
                                            LaneValues &Values,
                                            NeededLanes &Needed) {
  std::optional<Combiner> Op = operatorAfter(First);
  Value *Input = *Shuffles.dataOf(First);
  if (!Op || isa<Constant>(Input))
    return std::nullopt;
  LadderTracer Tracer(Shuffles, Values, Input, *Op);
  Tracer.trace(First);

  SmallSetVector<Instruction *, 16> Steps;
  Steps.insert(&First);
  for (unsigned Next = 0; Next < std::min<size_t>(Steps.size(), MaxLadderSteps);
       ++Next)
    for (User *U : Steps[Next]->users())
      if (!Tracer.has(U) && Tracer.trace(*cast<Instruction>(U)))
        Steps.insert(cast<Instruction>(U));

  // What was traced may go on past the result, as where a scan is made
  // exclusive.
  for (; Steps.size() > 1; Steps.pop_back()) {
    bool IsClosed = all_of(drop_end(Steps), [&](Instruction *Step) {
      return all_of(Step->users(), [&](User *U) {
        return Steps.contains(cast<Instruction>(U));
      });
    });
    if (!IsClosed)
      continue;
    if (std::optional<LadderShape> Shape =
            Tracer.shapeOf(*Steps.back(), Needed.of(*Steps.back())))
      return Ladder{*Shape, Steps.takeVector()};
  }
  return std::nullopt;
}
