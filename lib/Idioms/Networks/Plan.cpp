//===- Plan.cpp - What takes the place of a network -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Plan.h"
#include "Idioms/Networks/Layout.h"
#include "Idioms/Networks/Scheduler.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

/// In instructions: a barrier with its wait, and the branch to the first wave.
constexpr unsigned BarrierCost = 2, BranchCost = 4;
/// The time that a wave loses at a barrier, in the same unit.
constexpr unsigned BarrierDelay = 8;
/// How many arrays are searched for a value.
constexpr unsigned MaxHolders = 4;

static bool mayContract(const Value *V) {
  auto *Op = dyn_cast_or_null<FPMathOperator>(V);
  return Op && Op->hasAllowContract();
}

static bool isProduct(const Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !is_contained(
        {Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::fabs},
        Call->getIntrinsicID());
  return is_contained({Instruction::FMul, Instruction::FDiv, Instruction::FRem},
                      I.getOpcode());
}

/// The new code has other blocks, and fewer stores between a product and a sum.
static bool mayChangeFusion(const IdiomContext &C, const Network &Net,
                            const Aftermath &After, bool HasBranch) {
  bool HasProduct = false, HasSum = false;
  for (const Step &S : Net.Steps) {
    if (!S.Prototype)
      continue;
    HasSum |= isa<FPTruncInst>(S.Prototype);
    if (!mayContract(S.Prototype))
      continue;
    HasProduct |= isProduct(*S.Prototype);
    HasSum |= is_contained({Instruction::FAdd, Instruction::FSub},
                           S.Prototype->getOpcode());
  }
  if (HasProduct && (HasSum || any_of(After.LiveValues, [](const auto &Live) {
                       return Live.I->getType()->isFPOrFPVectorTy();
                     })))
    return true;

  Seams &Fusions = layoutOf(C).Fusions;
  auto IsFusable = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return I && mayContract(I) && Fusions.mayBeFused(*I);
  };
  // A store holds a work-item's own product in its block, but ptxas also fuses
  // across blocks.
  if (HasSum &&
      (any_of(Net.LooseFloats, IsFusable) ||
       (!C.Target.runsInLockStep() && any_of(Net.StoredFloats, IsFusable))))
    return true;
  if (HasBranch || Net.Begin->getParent() == Net.End->getParent())
    return false;
  // The blocks before and after become one.
  return any_of(*Net.Begin->getParent(), [&](Instruction &I) {
    return IsFusable(&I) && I.isUsedInBasicBlock(Net.End->getParent());
  });
}

namespace {
class NetworkPlanner {
public:
  NetworkPlanner(const IdiomContext &C, const Network &Net, Aftermath After,
                 const Launch &Assumed)
      : C(C), Net(Net), After(std::move(After)), Lanes(C, Assumed.items()) {
    Plan.Assumed = Assumed;
    Wanted.LiveCells = this->After.LiveCells;
  }

  Expected<NetworkPlan> run(Bar ToClear);

private:
  bool handOverAsItIs(const Aftermath::LiveValue &Live);
  bool handOverById(const Aftermath::LiveValue &Live);
  bool handOverInLanes(const Aftermath::LiveValue &Live);
  bool handOverInCells(const Aftermath::LiveValue &Live);
  bool mayBeOverwritten(const Cell &Model, const IndexFunction &Offset) const;
  bool doOthersDependOnIt() const;
  bool planPublications();

  const IdiomContext &C;
  const Network &Net;
  Aftermath After;
  LaneEmitter Lanes;
  Outputs Wanted;
  NetworkPlan Plan;
  /// For each wave.
  unsigned HandoverCost = 0;
};
} // namespace

static Term firstOf(const Terms &Wanted) {
  auto Found = find_if(Wanted, [](Term T) { return bool(T); });
  return Found == Wanted.end() ? Term() : *Found;
}

bool NetworkPlanner::handOverAsItIs(const Aftermath::LiveValue &Live) {
  Term First = firstOf(Live.Wanted);
  if (First && (!First.V || First.Kind == Term::Address ||
                any_of(Live.Wanted, [&](Term T) { return T && T != First; })))
    return false;
  Value *V = First ? First.V : PoisonValue::get(Live.I->getType());
  Plan.Handovers.push_back({Live.I, [V](auto &, auto) { return V; }});
  return true;
}

bool NetworkPlanner::handOverById(const Aftermath::LiveValue &Live) {
  Term First = firstOf(Live.Wanted);
  Value *Base = First.Kind == Term::Address ? First.V : nullptr;
  NumberTable Numbers;
  for (Term T : Live.Wanted) {
    Numbers.emplace_back();
    if (Base && T.Kind == Term::Address && T.V == Base)
      Numbers.back() = T.Number;
    else if (!Base && T.integer() && T.integer()->getValue().isSignedIntN(32))
      Numbers.back() = T.integer()->getSExtValue();
    else if (T)
      return false;
  }
  std::optional<IndexFunction> Index = IndexFunction::fit(Numbers);
  // The address of the launch's data may be asked for inside the network.
  if (!Index || isa_and_nonnull<Instruction>(Base))
    return false;
  HandoverCost += Index->cost();
  Plan.Handovers.push_back(
      {Live.I, [Base, Index = *Index, Ty = Live.I->getType()](IRBuilderBase &B,
                                                              Value *Id) {
         return Base ? B.CreateAddrSpaceCast(Index.emitAddress(B, Base, Id), Ty)
                     : B.CreateSExtOrTrunc(Index.emit(B, Id), Ty);
       }});
  return true;
}

bool NetworkPlanner::handOverInLanes(const Aftermath::LiveValue &Live) {
  if (any_of(drop_begin(Live.Wanted, Lanes.count()),
             [](Term T) { return bool(T); }))
    return false;
  Wanted.Results.emplace_back(
      Terms(Live.Wanted.begin(), Live.Wanted.begin() + Lanes.count()),
      Live.I->getType());
  Plan.Handovers.push_back({Live.I, nullptr});
  return true;
}

/// Whether one work-item may store to what another has yet to load.
bool NetworkPlanner::mayBeOverwritten(const Cell &Model,
                                      const IndexFunction &Offset) const {
  std::multimap<int32_t, unsigned> Readers;
  for (unsigned Item : seq(Plan.Assumed.items()))
    Readers.emplace(Offset.at(Item), Item);
  return any_of(After.NextWrites, [&](const Span &Bytes) {
    if (Bytes.Base && Bytes.Base != Model.Base)
      return false;
    return !Bytes.isExact() ||
           std::any_of(Readers.upper_bound(Bytes.Begin - Model.Bytes),
                       Readers.lower_bound(Bytes.End), [&](auto Reader) {
                         return Reader.second != Bytes.Item;
                       });
  });
}

/// Each work-item finds its value in a cell where the network left it.
bool NetworkPlanner::handOverInCells(const Aftermath::LiveValue &Live) {
  Term First = firstOf(Live.Wanted);
  SmallSetVector<unsigned, 2> Classes;
  for (auto [Index, Holder] : enumerate(Net.Cells))
    if (Holder.Final == First && Classes.size() < MaxHolders)
      Classes.insert(Net.Classes[Index]);
  for (unsigned Class : Classes) {
    DenseMap<std::pair<Value *, uint64_t>, unsigned> Holders;
    for (auto [Index, Holder] : enumerate(Net.Cells))
      if (Net.Classes[Index] == Class)
        Holders.try_emplace({Holder.Final.V, Holder.Final.key()}, Index);

    NumberTable Offsets;
    BitVector Cells(Net.Cells.size());
    Align Alignment(Value::MaximumAlignment);
    if (!all_of(Live.Wanted, [&](Term T) {
          Offsets.emplace_back();
          auto Found = Holders.find({T.V, T.key()});
          if (!T || Found == Holders.end())
            return !T;
          Offsets.back() = Net.Cells[Found->second].Offset;
          Alignment = std::min(Alignment, Net.Cells[Found->second].Alignment);
          Cells.set(Found->second);
          return true;
        }))
      continue;
    Cell Model = Net.Cells[Cells.find_first()];
    Model.Ty = Live.I->getType();
    Model.Alignment = Alignment;
    std::optional<IndexFunction> Offset =
        IndexFunction::fitOffsets(Offsets, Model, Net);
    if (!Offset)
      continue;

    Wanted.LiveCells |= Cells;
    HandoverCost += Offset->cost() + 2;
    Plan.WaitsForResults = true;
    Plan.WaitsForReloads |= mayBeOverwritten(Model, *Offset);
    Plan.Handovers.push_back(
        {Live.I, [Model, Offset = *Offset](IRBuilderBase &B, Value *Id) {
           return B.CreateAlignedLoad(Model.Ty,
                                      Offset.emitAddress(B, Model.Base, Id),
                                      Model.Alignment);
         }});
    return true;
  }
  return false;
}

/// The first wave may load from anywhere in the arrays, and store to dead
/// cells.
bool NetworkPlanner::doOthersDependOnIt() const {
  SmallPtrSet<Value *, 4> Written;
  for (const Cell &Of : Net.Cells)
    if (Of.IsWritten)
      Written.insert(Of.Base);
  auto IsByOthers = [&](const Span &Bytes) {
    return Bytes.Item >= Lanes.count();
  };
  return any_of(After.NextWrites, IsByOthers) ||
         any_of(After.NextReads, [&](const Span &Bytes) {
           return IsByOthers(Bytes) &&
                  (!Bytes.Base || Written.contains(Bytes.Base));
         });
}

bool NetworkPlanner::planPublications() {
  for (const auto &[V, Cells] : Net.Publications) {
    const Cell &Model = Net.Cells[Cells[0]];
    NumberTable Offsets;
    for (int Index : Cells) {
      if (Net.Cells[Index].Base != Model.Base)
        return false;
      Offsets.push_back(Net.Cells[Index].Offset);
    }
    std::optional<IndexFunction> Offset = IndexFunction::fit(Offsets);
    if (!Offset)
      return false;
    HandoverCost += Offset->cost() + 2;
    Plan.Publications.push_back({V, Model, *Offset});
    Plan.WaitsToPublish = Net.BarriersBeforePublishing > 0;
  }
  return true;
}

Expected<NetworkPlan> NetworkPlanner::run(Bar ToClear) {
  unsigned Items = Plan.Assumed.items();
  if (mayChangeFusion(C, Net, After, /*HasBranch=*/Items > Lanes.count()))
    return createStringError("a multiplication might be fused differently");
  for (const Aftermath::LiveValue &Live : After.LiveValues)
    if (!handOverAsItIs(Live) && !handOverById(Live) &&
        !handOverInLanes(Live) && !handOverInCells(Live))
      return createStringError("work-items go on to use values that it does "
                               "not leave in local memory");
  Plan.WaitsForResults |= doOthersDependOnIt();
  if (!planPublications())
    return createStringError("an address does not follow from the local id");

  // Nor may the other waves wait for much longer than they did.
  unsigned Waves = divideCeil(Items, C.Wave.size());
  // The back end drops the barriers of a group that is sure to be one wave.
  bool IsOneWave = C.Target.runsInLockStep() &&
                   C.Target.groupShapeOf(C.F).MaxItems <= C.Wave.size();
  int Old = Net.Work + (IsOneWave ? 0 : Waves * Net.Barriers * BarrierCost);
  int Fixed = Waves * (ToClear.TestCost + BranchCost + HandoverCost +
                       Plan.barriers() * BarrierCost);
  int MaxCost =
      std::min<int>(Old * ToClear.Percent / 100 - Fixed,
                    3 * (Net.Latency + Net.Barriers * BarrierDelay) / 2);
  std::optional<LaneProgram> Program;
  // In a shorter network, the estimates are too rough to show a gain.
  if (Plan.barriers() + 2 <= Net.Barriers && MaxCost > 0)
    Program = schedule(Net, Wanted, Lanes, MaxCost);
  if (!Program &&
      any_of(Net.Cells, [&](const Cell &Of) { return !Net.exists(Of.span()); }))
    return createStringError("a cell that it may skip is not known to exist");
  if (!Program)
    return createStringError("one wave would be no faster than the group");

  Plan.Program = std::move(*Program);
  Plan.Begin = Net.Begin;
  Plan.End = Net.End;
  Plan.Fences = Net.Fences;
  Plan.Hoisted = std::move(After.Hoisted);
  Plan.HoistPoint = After.HoistPoint;
  return std::move(Plan);
}

Expected<NetworkPlan>
wavelower::planNetwork(const IdiomContext &C, const Network &Net,
                       Aftermath After, const Launch &Assumed, Bar ToClear) {
  return NetworkPlanner(C, Net, std::move(After), Assumed).run(ToClear);
}
