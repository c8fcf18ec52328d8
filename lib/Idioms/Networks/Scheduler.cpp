//===- Scheduler.cpp - Spreads a network over the lanes of a wave ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Scheduler.h"
#include "Idioms/Networks/Folds.h"
#include "Idioms/Networks/Registers.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

static bool hasPlace(const Cell &Of) {
  return Of.IsWritten || Of.Initial.Kind == Term::Input;
}

namespace {
/// The cells of each class by address, and each cell's place among those.
struct CellOrder {
  explicit CellOrder(const Network &Net)
      : Members(Net.Classes.getNumClasses()), Ranks(Net.Cells.size(), -1) {
    for (const auto &ByOffset : make_second_range(Net.Arrays))
      for (unsigned Index : make_second_range(ByOffset))
        if (hasPlace(Net.Cells[Index])) {
          Ranks[Index] = Members[Net.Classes[Index]].size();
          Members[Net.Classes[Index]].push_back(Index);
        }
  }

  std::vector<std::vector<unsigned>> Members;
  std::vector<int> Ranks;
};

/// Each lane takes runs of 2^RunBits cells: single cells suit a tree that
/// halves, and long runs one that doubles. A result is computed in the lane of
/// the cell that it ends up in.
class Scheduler : public Registers {
public:
  Scheduler(const Network &Net, Outputs Wanted, LaneEmitter &Lanes,
            unsigned MaxCost, const CellOrder &Order, unsigned RunBits)
      : Registers(Net, Lanes, MaxCost), Wanted(std::move(Wanted)), Order(Order),
        Ranks(Order.Ranks), RunBits(RunBits), Finals(Net.Cells.size()),
        NeededInputs(Net.Cells.size()), Places(Net.Steps.size()) {
    for (unsigned Index : this->Wanted.LiveCells.set_bits())
      if (const Cell &Of = Net.Cells[Index]; Of.Final != Of.Initial)
        Finals[Index] = Of.Final;
  }

  /// All the terms that have to be computed.
  SmallVector<Term *> roots();
  /// They are numbered as roots() are. Returns whether there is code for each.
  bool useFolds(ArrayRef<Fold> Folds);
  std::optional<LaneProgram> run();

private:
  unsigned laneOf(int Rank) const { return (Rank >> RunBits) % Lanes.count(); }
  /// The rank of lane 0's first cell in the same register.
  int slotOf(int Rank) const { return Rank - (laneOf(Rank) << RunBits); }
  /// The cells, by lane, that share a register with \p Index.
  SmallVector<int, 64> neighboursOf(unsigned Index) const;

  void need(Term T, int Rank);
  void placeResults();
  unsigned homeOf(Term T) const override;
  bool computeAtHome(Term T) override;
  bool computeStep(Term T);
  bool addStore(ArrayRef<int> Cells);

  Register addCombine(const Fold &Of, Register LHS, Register RHS,
                      Terms Holds = {});
  std::optional<Register> loadRun(const Fold &Of, unsigned First,
                                  unsigned Stride);
  /// Only with one word does a move fuse with the operation.
  unsigned costOfLadder(const Fold &Of) const {
    return Log2_32(Lanes.count()) * (wordsIn(Of.Ty) == 1 ? 2 : 7);
  }
  bool addReduction(const Fold &Of, uint16_t Name);
  bool addScan(const Fold &Of, uint16_t Name);

  Outputs Wanted;
  const CellOrder &Order;
  ArrayRef<int> Ranks;
  unsigned RunBits;
  /// For each cell, what has to be stored there, or Nothing.
  Terms Finals;
  BitVector NeededInputs;
  /// For each step and work-item, the rank that decides its home, or -1.
  std::vector<std::vector<int>> Places;
  /// Those of the results of folds, which are named like further steps.
  DenseMap<uint64_t, unsigned> HomesInFolds;
};
} // namespace

SmallVector<int, 64> Scheduler::neighboursOf(unsigned Index) const {
  SmallVector<int, 64> Cells(Lanes.count(), -1);
  ArrayRef<unsigned> Members = Order.Members[Net.Classes[Index]];
  for (auto [Lane, Neighbour] : enumerate(Cells))
    if (size_t Rank = slotOf(Ranks[Index]) + (Lane << RunBits);
        Rank < Members.size())
      Neighbour = Members[Rank];
  return Cells;
}

/// \p Rank is that of what uses \p T.
void Scheduler::need(Term T, int Rank) {
  if (T.Kind == Term::Input)
    NeededInputs.set(T.Number);
  if (T.Kind != Term::Result || T.Step >= Places.size())
    return;
  const std::vector<int> &StoredTo = Net.Steps[T.Step].StoredTo;
  Places[T.Step].resize(StoredTo.size(), -1);
  Places[T.Step][T.Number] =
      StoredTo[T.Number] >= 0 ? Ranks[StoredTo[T.Number]] : Rank;
}

void Scheduler::placeResults() {
  for (auto [T, Rank] : zip_equal(Finals, Ranks))
    need(T, Rank);
  for (const Terms &Result : make_first_range(Wanted.Results))
    for (auto [Lane, T] : enumerate(Result))
      need(T, Lane << RunBits);
  for (unsigned Index : reverse(seq<unsigned>(Places.size())))
    for (auto [Item, Rank] : enumerate(Places[Index]))
      if (Rank >= 0)
        for (const Terms &Operand : Net.Steps[Index].Operands)
          need(Operand[Item], Rank);
}

unsigned Scheduler::homeOf(Term T) const {
  if (T.Kind == Term::Input)
    return laneOf(Ranks[T.Number]);
  return T.Step < Places.size() ? laneOf(Places[T.Step][T.Number])
                                : HomesInFolds.at(T.key());
}

bool Scheduler::computeAtHome(Term T) {
  if (T.Kind == Term::Result)
    return computeStep(T);
  SmallVector<int, 64> Cells = neighboursOf(T.Number);
  for (int &Index : Cells)
    if (Index >= 0 && !NeededInputs[Index])
      Index = -1;
  return load(Cells).has_value();
}

static Value *emitCopy(IRBuilderBase &B, const Instruction &Prototype,
                       ArrayRef<Value *> Operands) {
  Instruction *Copy = Prototype.clone();
  for (auto [Index, Operand] : enumerate(Operands))
    Copy->setOperand(Index, Operand);
  // Lanes whose results are not used run it on anything.
  Copy->dropUBImplyingAttrsAndMetadata();
  return B.Insert(Copy);
}

static Value *emitOwnStep(IRBuilderBase &B, unsigned Opcode, Type *Ty,
                          ArrayRef<Value *> Operands) {
  if (Opcode == Instruction::Select)
    return B.CreateSelect(Operands[0], Operands[1], Operands[2]);
  if (Opcode == Instruction::ExtractElement)
    return B.CreateExtractElement(Operands[0], Operands[1]);
  Value *Vector = PoisonValue::get(Ty);
  for (auto [Index, Element] : enumerate(Operands))
    Vector = B.CreateInsertElement(Vector, Element, Index);
  return Vector;
}

bool Scheduler::computeStep(Term T) {
  const Step &S = Net.Steps[T.Step];
  ArrayRef<int> Ranked = Places[T.Step];
  Terms Holds(Lanes.count());
  Holds[homeOf(T)] = T;
  for (auto [Item, Rank] : enumerate(Ranked))
    if (Rank >= 0 && slotOf(Rank) == slotOf(Ranked[T.Number]) &&
        !Holds[laneOf(Rank)])
      Holds[laneOf(Rank)] = Term::result(T.Step, Item);

  SmallVector<std::pair<Register, Type *>, 3> Inputs;
  for (auto [Operand, Ty] : zip_equal(S.Operands, S.OperandTypes)) {
    Terms ByLane;
    for (Term Result : Holds)
      ByLane.push_back(Result ? Operand[Result.Number] : Term());
    std::optional<Register> Input = gather(ByLane, Ty);
    if (!Input)
      return false;
    Inputs.emplace_back(*Input, Ty);
  }
  add(S.Ty, Inputs, std::move(Holds), wordsIn(S.Ty),
      [Prototype = S.Prototype, Opcode = S.Opcode,
       Ty = S.Ty](LaneEmitter &E, ArrayRef<Value *> In) {
        return Prototype ? emitCopy(E.builder(), *Prototype, In)
                         : emitOwnStep(E.builder(), Opcode, Ty, In);
      });
  Program.Operations.back().Step = T.Step;
  return true;
}

/// All lanes store if the other cells are dead, which saves a branch.
bool Scheduler::addStore(ArrayRef<int> Cells) {
  Terms ByLane(Cells.size());
  NumberTable OfAll(Cells.size()), OfSome(Cells.size());
  LaneMask Some = 0;
  std::optional<Cell> Model;
  for (auto [Lane, Index] : enumerate(Cells)) {
    if (Index < 0)
      continue;
    const Cell &Target = Net.Cells[Index];
    Model = Model.value_or(Target);
    Model->Alignment = std::min(Model->Alignment, Target.Alignment);
    ByLane[Lane] = std::exchange(Finals[Index], Term());
    if (!Net.exists(Target.span())) {
      if (ByLane[Lane])
        return false;
    } else if (ByLane[Lane]) {
      OfAll[Lane] = OfSome[Lane] = Target.Offset;
      Some |= LaneMask(1) << Lane;
    } else if (!Wanted.LiveCells[Index]) {
      OfAll[Lane] = Target.Offset;
    }
  }

  std::optional<IndexFunction> Offset;
  if (!is_contained(OfAll, std::nullopt))
    Offset = IndexFunction::fit(OfAll);
  LaneMask All = maskTrailingOnes<LaneMask>(Cells.size()),
           Storing = Offset ? All : Some;
  if (!Offset)
    Offset = IndexFunction::fit(OfSome);
  std::optional<Register> Source = gather(ByLane, Model->Ty);
  if (!Offset || !Source)
    return false;
  Program.allowWideAccess(*Model, *Offset);
  Program.Stores.push_back({*Source, *Model, *Offset, Storing});
  Program.Cost += Offset->cost() + (Storing == All ? 0 : 4);
  return true;
}

Scheduler::Register Scheduler::addCombine(const Fold &Of, Register LHS,
                                          Register RHS, Terms Holds) {
  return add(Of.Ty, {{LHS, Of.Ty}, {RHS, Of.Ty}}, std::move(Holds),
             wordsIn(Of.Ty),
             [Op = Of.Op](LaneEmitter &E, ArrayRef<Value *> In) {
               return combine(E.builder(), Op, In[0], In[1]);
             });
}

/// Lane L gets the fold's cell number First + L * Stride, if it has one.
std::optional<Scheduler::Register>
Scheduler::loadRun(const Fold &Of, unsigned First, unsigned Stride) {
  SmallVector<int, 64> Cells;
  for (unsigned Lane : seq(Lanes.count())) {
    unsigned Place = First + Lane * Stride;
    Cells.push_back(Place < Of.Cells.size() ? int(Of.Cells[Place]) : -1);
  }
  return load(Cells);
}

bool Scheduler::addReduction(const Fold &Of, uint16_t Name) {
  std::optional<Register> Sum;
  for (unsigned First = 0; First < Of.Cells.size(); First += Lanes.count()) {
    std::optional<Register> Part = loadRun(Of, First, 1);
    if (!Part)
      return false;
    Sum = Sum ? addCombine(Of, *Sum, *Part) : *Part;
  }
  Term Total = Term::result(Name, Of.Cells.size());
  HomesInFolds[Total.key()] = 0;
  bool IsNative = Lanes.wave().reducesNatively(Of.Op, Of.Ty);
  add(Of.Ty, {{*Sum, Of.Ty}}, Terms(Lanes.count(), Total),
      IsNative ? 2 : costOfLadder(Of),
      [Op = Of.Op](LaneEmitter &E, ArrayRef<Value *> In) {
        return E.wave().reduce(E.lanes(), Op, In[0]);
      });
  return true;
}

/// Each lane scans a run of cells, and adds what the lanes below it have.
bool Scheduler::addScan(const Fold &Of, uint16_t Name) {
  unsigned Run = divideCeil(Of.Cells.size(), Lanes.count());
  SmallVector<Register> Sums;
  for (unsigned First : seq(Run)) {
    std::optional<Register> Part = loadRun(Of, First, Run);
    if (!Part)
      return false;
    Sums.push_back(First ? addCombine(Of, Sums.back(), *Part) : *Part);
  }

  // A prefix that ends with a lane's run is at home there in an inclusive scan,
  // and in the next lane in an exclusive one.
  bool IsExclusive = is_contained(make_second_range(Of.Prefixes), 0U);
  auto Prefixes = [&](unsigned Own) {
    Terms Holds;
    for (unsigned Lane : seq(Lanes.count())) {
      Holds.push_back(Term::result(Name, Lane * Run + Own));
      if (IsExclusive)
        HomesInFolds.try_emplace(Holds.back().key(), Lane);
      else
        HomesInFolds[Holds.back().key()] = Lane;
    }
    return Holds;
  };
  auto AddWaveScan = [&](Value *WaveScan::*Part, Terms Holds) {
    return add(Of.Ty, {{Sums.back(), Of.Ty}}, std::move(Holds),
               costOfLadder(Of) + 2 * wordsIn(Of.Ty),
               [Op = Of.Op, Part](LaneEmitter &E, ArrayRef<Value *> In) {
                 return E.wave().scan(E.lanes(), Op, In[0]).*Part;
               });
  };
  if (Of.Op != Combiner::Add) {
    Register Below = AddWaveScan(&WaveScan::Exclusive, Prefixes(0));
    for (auto [Last, Sum] : enumerate(Sums))
      addCombine(Of, Below, Sum, Prefixes(Last + 1));
    return true;
  }
  Terms OfBelow = Prefixes(0);
  Register Through = AddWaveScan(&WaveScan::Inclusive, Prefixes(Run));
  Register Below =
      add(Of.Ty, {{Through, Of.Ty}, {Sums.back(), Of.Ty}}, std::move(OfBelow),
          wordsIn(Of.Ty), [](LaneEmitter &E, ArrayRef<Value *> In) {
            return E.builder().CreateSub(In[0], In[1]);
          });
  for (auto [Last, Sum] : enumerate(drop_end(Sums)))
    addCombine(Of, Below, Sum, Prefixes(Last + 1));
  return true;
}

SmallVector<Term *> Scheduler::roots() {
  SmallVector<Term *> Roots;
  for (Term &T : Finals)
    if (T)
      Roots.push_back(&T);
  for (auto &[Result, Ty] : Wanted.Results)
    for (Term &T : Result)
      if (T)
        Roots.push_back(&T);
  return Roots;
}

bool Scheduler::useFolds(ArrayRef<Fold> Folds) {
  SmallVector<Term *> Roots = roots();
  for (auto [Index, Of] : enumerate(Folds)) {
    uint16_t Name = Net.Steps.size() + Index;
    // Constants and single cells are no reason for a scan.
    bool IsReduction =
        Of.Cells.size() % Lanes.count() == 0 &&
        all_of(make_second_range(Of.Prefixes), [&, &Of = Of](unsigned Count) {
          return Count < 2 || Count == Of.Cells.size();
        });
    if (!(IsReduction ? addReduction(Of, Name) : addScan(Of, Name)))
      return false;
    for (auto [Root, Count] : Of.Prefixes)
      if (!IsReduction || Count > 1)
        *Roots[Root] = Term::result(Name, Count);
  }
  return Program.HasFold = !Folds.empty();
}

std::optional<LaneProgram> Scheduler::run() {
  placeResults();
  for (const auto &[Result, Ty] : Wanted.Results) {
    std::optional<Register> Kept = gather(Result, Ty);
    if (!Kept)
      return std::nullopt;
    Program.Results.push_back(*Kept);
  }
  for (unsigned Index : seq<unsigned>(Finals.size()))
    if (Finals[Index] && !addStore(neighboursOf(Index)))
      return std::nullopt;
  if (Program.pressure() > Lanes.maxPressure())
    Program.sortBySteps();
  if (Program.pressure() > Lanes.maxPressure())
    return std::nullopt;
  return std::move(Program);
}

std::optional<LaneProgram> wavelower::schedule(const Network &Net,
                                               const Outputs &Wanted,
                                               LaneEmitter &Lanes,
                                               unsigned MaxCost) {
  CellOrder Order(Net);
  unsigned Longest = Order.Ranks.empty() ? 0 : *max_element(Order.Ranks) + 1;
  unsigned MaxRunBits =
      Log2_32_Ceil(std::max<unsigned>(divideCeil(Longest, Lanes.count()), 1));
  Terms Roots;
  Scheduler Plain(Net, Wanted, Lanes, MaxCost, Order, /*RunBits=*/0);
  append_range(Roots, make_pointee_range(Plain.roots()));
  std::vector<Fold> Folds = findFolds(Net, Roots, Lanes.count());

  std::optional<LaneProgram> Best;
  for (bool WithFolds : {true, false})
    for (unsigned RunBits : seq_inclusive(0U, MaxRunBits)) {
      Scheduler Attempt(Net, Wanted, Lanes, MaxCost, Order, RunBits);
      if (WithFolds && !Attempt.useFolds(Folds))
        break;
      std::optional<LaneProgram> Program = Attempt.run();
      if (Program && Program->Cost < MaxCost) {
        MaxCost = Program->Cost;
        Best = std::move(Program);
      }
    }
  return Best;
}
