//===- WeakMemory.cpp - Caches and accesses that finish late --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/WeakMemory.h"
#include "Sim/Wave.h"

using namespace llvm;
using namespace wavelower::sim;

/// One load in so many finds that its lines have been evicted.
constexpr unsigned EvictionOdds = 16;
/// One turn in so many finishes the late accesses of some unit.
constexpr unsigned FinishOdds = 64;

std::pair<CachePolicy, bool> CachePolicy::take(Assembly &A) {
  bool Glc = A.takeFlag("glc"), Dlc = A.takeFlag("dlc"),
       Sc1 = A.takeFlag("sc1");
  StringRef Scope = A.takeModifier("scope").value_or("");
  bool HasAny = Glc || Dlc || Sc1 || !Scope.empty();
  for (StringRef Name : {"slc", "scc", "sc0", "nt", "nv", "th"})
    HasAny |= A.takeFlag(Name);

  CachePolicy Policy;
  Policy.Bypassed.Near = Glc || Sc1 || (!Scope.empty() && Scope != "SCOPE_CU");
  Policy.Bypassed.Scalar = Policy.Bypassed.Near;
  // Only gfx10 and gfx11 have this cache.
  Policy.Bypassed.Far =
      A.For.Generation == 10 ? Dlc : A.For.Generation != 11 || Glc;
  Policy.StaysDirty = A.For.HasChiplets && !Sc1;
  return {Policy, HasAny};
}

void WeakMemory::place(Group &G) {
  unsigned First = Dice.below(Units.size());
  for (Wave &W : G.Waves)
    W.Unit = W.For.GroupSpansUnits ? First ^ Dice.below(2) : First;
}

unsigned WeakMemory::placeOf(uint64_t Address) {
  // Buffers differ only in the high word.
  return (Address / LineBytes + Hi_32(Address) * 13) % Lines;
}

void WeakMemory::evict(Cache &From, uint64_t Address, unsigned Bytes) {
  for (uint64_t At = alignDown(Address, LineBytes); At < Address + Bytes;
       At += LineBytes)
    if (Line &L = From[placeOf(At)]; L.Address == At)
      L.Address = 0;
}

const WeakMemory::Line &WeakMemory::fetch(ArrayRef<Cache *> Path,
                                          uint64_t Address) {
  Line &L = (*Path.front())[placeOf(Address)];
  if (L.Address == Address)
    return L;
  if (Path.size() > 1)
    return L = fetch(Path.drop_front(), Address);
  unsigned Inside = LineBytes;
  while (!Shared.Memory.find(Address, Inside, false))
    --Inside;
  std::memcpy(L.Bytes.data(), Shared.Memory.find(Address, Inside, false),
              Inside);
  L.Address = Address;
  return L;
}

void WeakMemory::readThrough(ArrayRef<Cache *> Path, uint64_t Address,
                             unsigned Bytes, void *Out) {
  const uint8_t *Truth = Shared.Memory.find(Address, Bytes, false);
  assert(Truth && "the caller checks bounds");
  if (Path.empty()) {
    std::memcpy(Out, Truth, Bytes);
    return;
  }
  for (unsigned Done = 0; Done < Bytes;) {
    unsigned First = (Address + Done) % LineBytes,
             Count = std::min(LineBytes - First, Bytes - Done);
    std::memcpy(static_cast<uint8_t *>(Out) + Done,
                &fetch(Path, Address + Done - First).Bytes[First], Count);
    Done += Count;
  }
  // A wave that was shown an old value is not stuck: the line will be evicted.
  Shared.Changes += std::memcmp(Out, Truth, Bytes) != 0;
}

void WeakMemory::read(unsigned Number, const Batch &For, uint64_t Address,
                      unsigned Bytes, void *Out) {
  SmallVector<Cache *, 2> Path;
  // A cache that is bypassed drops the line, so no later load sees an older
  // one.
  for (auto [Level, IsBypassed] :
       {std::pair{&Units[Number].Near, For.Policy.Bypassed.Near},
        {&Far[Number / 2], For.Policy.Bypassed.Far}})
    if (IsBypassed)
      evict(*Level, Address, Bytes);
    else
      Path.push_back(Level);
  readThrough(Path, Address, Bytes, Out);
}

/// Without \p In, only takes the bytes out of the unit's caches.
void WeakMemory::write(unsigned Number, uint64_t Address, unsigned Bytes,
                       const void *In) {
  evict(Units[Number].Near, Address, Bytes);
  evict(Far[Number / 2], Address, Bytes);
  if (!In)
    return;
  uint8_t *Place = Shared.Memory.find(Address, Bytes, true);
  Shared.Changes += std::memcmp(Place, In, Bytes) != 0;
  std::memcpy(Place, In, Bytes);
}

bool WeakMemory::finishIf(unsigned Number,
                          function_ref<bool(const Batch &)> IsDue) {
  Unit &U = Units[Number];
  size_t Before = U.Late.size();
  erase_if(U.Late, [&](Batch &Each) {
    if (!IsDue(Each))
      return false;
    for (Item &I : Each.Items) {
      if (!I.Register) {
        write(Number, I.Address, I.Bytes, I.Data.data());
        continue;
      }
      read(Number, Each, I.Address, I.Bytes, I.Data.data());
      for (unsigned Word = 0; Word < I.Bytes / 4; ++Word)
        I.Register[size_t(Word) * MaxLanes] = I.Data[Word];
    }
    return true;
  });
  if (U.Late.empty())
    U.Touched.reset();
  return U.Late.size() != Before;
}

bool WeakMemory::finish(unsigned Number) {
  return finishIf(Number, [](const Batch &) { return true; });
}

bool WeakMemory::finishAll() {
  bool Any = false;
  for (unsigned Number = 0; Number < Units.size(); ++Number)
    Any |= finish(Number);
  return Any;
}

void WeakMemory::tick() {
  if (!Dice.below(FinishOdds))
    finish(Dice.below(Units.size()));
}

void WeakMemory::begin(Wave &W, CachePolicy Policy, bool Writes, bool MayBeLate,
                       RegisterSpan Loaded) {
  // The waves of one unit need no wait to order their accesses for each other,
  // so what one has started comes before whatever another goes on to write.
  if (!Units[W.Unit].Late.empty())
    finishIf(W.Unit, [&](const Batch &Each) {
      return Each.Owner == &W ? Each.Loaded.overlaps(Loaded) : Writes;
    });
  if (!Writes && !Dice.below(EvictionOdds))
    Policy.Bypassed.Near = Policy.Bypassed.Far = true;
  Policy.StaysDirty &= Writes;
  Current = {&W, Policy, Loaded};
  IsLate = MayBeLate && Units[W.Unit].Late.size() < MaxBatches && Dice.below(2);
}

/// A unit keeps its accesses to one line in order.
void WeakMemory::orderAfterLateAccesses(uint64_t Address, unsigned Bytes) {
  const std::bitset<Lines> &Touched = Units[Current.Owner->Unit].Touched;
  if (Touched[placeOf(Address)] || Touched[placeOf(Address + Bytes - 1)])
    finish(Current.Owner->Unit);
}

bool WeakMemory::load(uint64_t Address, unsigned Bytes, void *Out,
                      uint32_t *Register) {
  orderAfterLateAccesses(Address, Bytes);
  if (IsLate && Register) {
    Current.Items.push_back({Address, Bytes, Register});
    return false;
  }
  read(Current.Owner->Unit, Current, Address, Bytes, Out);
  return true;
}

void WeakMemory::store(uint64_t Address, unsigned Bytes, const void *In) {
  orderAfterLateAccesses(Address, Bytes);
  if (!IsLate)
    return write(Current.Owner->Unit, Address, Bytes, In);
  std::memcpy(Current.Items.emplace_back(Item{Address, Bytes}).Data.data(), In,
              Bytes);
}

void WeakMemory::prepareAtomic(uint64_t Address, unsigned Bytes) {
  orderAfterLateAccesses(Address, Bytes);
  write(Current.Owner->Unit, Address, Bytes, nullptr);
}

void WeakMemory::end(Queue Q) {
  if (Current.Items.empty())
    return;
  Unit &U = Units[Current.Owner->Unit];
  for (const Item &I : Current.Items)
    U.Touched.set(placeOf(I.Address)).set(placeOf(I.Address + I.Bytes - 1));
  Current.In = Q;
  Current.Serial = Current.Owner->Counters.lastIssued(Q);
  U.Late.push_back(std::exchange(Current, {}));
}

/// No store updates the scalar cache, not even the wave's own.
void WeakMemory::loadScalar(Wave &W, CachePolicy Policy, uint64_t Address,
                            unsigned Bytes, void *Out) {
  Cache *Own = &Scalar[W.Unit / 2];
  if (Policy.Bypassed.Scalar || !Dice.below(EvictionOdds))
    evict(*Own, Address, Bytes);
  readThrough(Own, Address, Bytes, Out);
}

void WeakMemory::invalidate(Wave &W, CacheSet Caches) {
  for (auto [Level, IsMeant] : {std::pair{&Units[W.Unit].Near, Caches.Near},
                                {&Far[W.Unit / 2], Caches.Far},
                                {&Scalar[W.Unit / 2], Caches.Scalar}})
    if (IsMeant)
      for (Line &L : *Level)
        L.Address = 0;
}

void WeakMemory::writeBack(Wave &W) {
  finishIf(W.Unit, [&](const Batch &Each) { return Each.Owner != &W; });
  for (Batch &Each : Units[W.Unit].Late)
    if (std::exchange(Each.Policy.StaysDirty, false))
      Each.Serial = W.Counters.lastIssued(Each.In);
}

void WeakMemory::catchUp(Wave &W) {
  if (!Units[W.Unit].Late.empty())
    finishIf(W.Unit, [&](const Batch &Each) {
      return Each.Owner == &W && !Each.Policy.StaysDirty &&
             W.Counters.hasFinished(Each.In, Each.Serial);
    });
}

void WeakMemory::forget(Wave &W) {
  finishIf(W.Unit, [&](const Batch &Each) {
    return Each.Owner == &W && !Each.Loaded.empty();
  });
  for (Batch &Each : Units[W.Unit].Late)
    if (Each.Owner == &W)
      Each.Owner = nullptr;
}
