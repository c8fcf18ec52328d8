//===- MemoryInstructions.cpp - Loads, stores and atomics -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Instructions.h"
#include "Sim/Wave.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavelower::sim {

namespace {
enum class Space { Global, Local, Private, Flat };

/// How much a load or store moves, and to which bits of a register.
struct Format {
  unsigned Bytes = 0;
  bool Signed = false, HalfRegister = false, HighHalf = false;
};

/// One address per lane, and what to do there.
struct Access {
  Space Where;
  Format Size;
  /// An address is the sum of these three.
  Operand LaneAddress, Base;
  int64_t Offset = 0;
  /// For a buffer instruction. Base then counts the bytes of all lanes.
  Operand Resource;
  Operand Result;
  std::array<Operand, 2> Data;
  const Operation *Atomic = nullptr;
  AccessKind Kind = AccessKind::Read;
  /// The registers that the whole instruction loads.
  RegisterSpan Loaded;
  /// An and, or or xor, which LLVM also uses on a part of a word.
  bool IsBitwise = false;
  /// It has a cache policy, as an atomic or volatile load does.
  bool HasPolicy = false;
  CachePolicy Policy;
};

/// The bytes past the end of a buffer or of LDS, in its last word.
constexpr uint32_t Padding = 0xa5a5a5a5;

/// Carries out the accesses of one instruction, and counts it.
class Transfer {
public:
  explicit Transfer(Wave &W);
  ~Transfer();

  void run(const Access &A);
  /// Enters the instruction in the wave's counters, after its accesses.
  void issue(const Access &A);

private:
  using Words = std::array<uint32_t, 4>;

  bool runOnScratchRows(const Access &A, uint32_t Address);
  void runLane(const Access &A, unsigned Lane, uint64_t Address);
  unsigned bytesInside(const Access &A, Space Where, uint64_t Address);
  std::string describe(StringRef Problem, const Access &A, Space Where,
                       unsigned Lane, uint64_t Address) const;
  bool isInBounds(const Access &A, Space Where, unsigned Lane,
                  uint64_t Address);
  void runAtomic(const Access &A, Space Where, unsigned Lane, uint64_t Address,
                 const Words &Old);
  /// Returns false if the result comes later.
  bool load(const Access &A, Space Where, unsigned Lane, uint64_t Address,
            Words &Out);
  bool loadGlobal(const Access &A, unsigned Lane, uint64_t Address, Words &Out);
  void store(const Access &A, Space Where, unsigned Lane, uint64_t Address,
             const Words &In);
  void deliver(const Access &A, unsigned Lane, const Words &Loaded);

  Wave &W;
  LocalMemory &Lds;
  /// Null unless this instruction goes through it.
  WeakMemory *Weak = nullptr;
  /// The bytes of the current lane, if they are in global memory.
  uint8_t *Global = nullptr;
  /// How many of the current lane's bytes are in bounds.
  unsigned Inside = 0;
  /// What the lanes have changed that another wave could miss.
  struct Change {
    Space Where;
    uint64_t Address;
    unsigned Bytes;
  };
  SmallVector<Change, MaxLanes> Changes;
  std::array<bool, 3> Touched = {};
  unsigned GlobalAtomicLanes = 0;
};
} // namespace

Transfer::Transfer(Wave &W) : W(W), Lds(W.Parent.Lds) {
  if (Lds.Races)
    Lds.Races->beginInstruction(W.Index, W.Here);
}

Transfer::~Transfer() {
  // A wave that was shown an old value is not stuck: it will see the new one.
  if (Lds.Races && Lds.Races->endInstruction())
    ++W.Shared.Changes;
  auto [InGlobal, InLocal, InPrivate] = Touched;
  if (InLocal)
    W.LoopsSinceLdsAccess = 0;
  Statistics &Counts = W.Shared.Counts;
  Counts.GlobalAccesses += InGlobal;
  Counts.LdsAccesses += InLocal;
  Counts.ScratchAccesses += InPrivate;
  Counts.GlobalAtomicLanes += GlobalAtomicLanes;
  Counts.GlobalAtomics += GlobalAtomicLanes != 0;
  if ((InGlobal || InLocal) && W.Yielded == Yield::No)
    W.Yielded = Yield::SharedAccess;
}

/// All of the bytes or none, except in the last word of a buffer or of LDS:
/// LLVM widens an 8- or 16-bit atomic to a load and an atomic on its word.
unsigned Transfer::bytesInside(const Access &A, Space Where, uint64_t Address) {
  auto Fits = [&](unsigned Bytes) {
    if (Where != Space::Global)
      return Address + Bytes <=
             (Where == Space::Local ? Lds.size() : W.Scratch.size());
    Global = W.Shared.Memory.find(Address, Bytes, A.Kind != AccessKind::Read);
    return Global != nullptr;
  };
  if (Fits(A.Size.Bytes))
    return A.Size.Bytes;
  if (A.Size.Bytes != 4 || Address % 4 || A.Kind == AccessKind::Write ||
      Where == Space::Private)
    return 0;
  unsigned Bytes = 3;
  while (Bytes && !Fits(Bytes))
    --Bytes;
  return Bytes;
}

std::string Transfer::describe(StringRef Problem, const Access &A, Space Where,
                               unsigned Lane, uint64_t Address) const {
  uint32_t Limit = Where == Space::Local ? Lds.size() : W.Scratch.size();
  std::string Place = Where == Space::Global
                          ? W.Shared.Memory.describe(Address)
                          : "offset " + itostr(int32_t(Address)) + " of " +
                                (Where == Space::Local ? "LDS" : "scratch") +
                                ", which has " + utostr(Limit) + " bytes";
  StringRef Verb = A.Atomic                     ? "atomic"
                   : A.Kind == AccessKind::Read ? "read"
                                                : "write";
  return (Problem + " " + Verb + " of " + Twine(A.Size.Bytes) +
          " bytes by lane " + Twine(Lane) + " at " + Place)
      .str();
}

bool Transfer::isInBounds(const Access &A, Space Where, unsigned Lane,
                          uint64_t Address) {
  Inside = bytesInside(A, Where, Address);
  if (!Inside || (A.Atomic && Address % A.Size.Bytes)) {
    W.fail(describe(Inside ? "misaligned" : "out-of-bounds", A, Where, Lane,
                    Address));
    return false;
  }
  if (Inside < A.Size.Bytes && !A.Atomic &&
      none_of(
          W.Overhangs,
          [&](const OverhangingLoad &L) { return L.Address == Address; }))
    W.Overhangs.push_back(
        {Address, W.Here, describe("out-of-bounds", A, Where, Lane, Address)});
  return true;
}

bool Transfer::load(const Access &A, Space Where, unsigned Lane,
                    uint64_t Address, Words &Out) {
  if (Where == Space::Private)
    W.Scratch.read(Lane, Address, A.Size.Bytes, Out.data());
  else if (Where == Space::Global)
    return loadGlobal(A, Lane, Address, Out);
  else if (A.Atomic)
    std::memcpy(Out.data(), Lds.peek(Address), Inside);
  else
    Lds.read(Address, Inside, Out.data());
  return true;
}

bool Transfer::loadGlobal(const Access &A, unsigned Lane, uint64_t Address,
                          Words &Out) {
  if (Lds.Races && A.Result.Is != Operand::Off) {
    if (!A.Atomic && !A.HasPolicy && !W.Parent.FoundRace)
      W.Parent.FoundRace = Lds.Races->findLateGlobalStore(Address, Inside);
    Lds.Races->readGlobal(Address);
  }
  if (Weak && !A.Atomic) {
    bool IsWhole = Inside == A.Size.Bytes && Inside % 4 == 0;
    return Weak->load(Address, Inside, Out.data(),
                      IsWhole ? W.vgpr(A.Result.Register) + Lane : nullptr);
  }
  if (Weak)
    Weak->prepareAtomic(Address, Inside);
  std::memcpy(Out.data(), Global, Inside);
  return true;
}

/// One bit for each byte of a word that a bitwise atomic can change.
static uint8_t bytesAffected(const Operation &Op, uint32_t Operand) {
  bool Unused = false;
  uint32_t Bits = evaluateOnce(Op, {0, Operand}, Unused) |
                  ~evaluateOnce(Op, {UINT32_MAX, Operand}, Unused);
  uint8_t Bytes = 0;
  for (unsigned Byte = 0; Byte < 4; ++Byte)
    Bytes |= (uint8_t(Bits >> 8 * Byte) != 0) << Byte;
  return Bytes;
}

void Transfer::store(const Access &A, Space Where, unsigned Lane,
                     uint64_t Address, const Words &In) {
  unsigned Bytes = Inside;
  if (Where == Space::Private)
    return W.Scratch.write(Lane, Address, Bytes, In.data());
  bool Differs = std::memcmp(Where == Space::Local ? Lds.peek(Address) : Global,
                             In.data(), Bytes) != 0;
  W.Shared.Changes += Differs;
  // One compute unit keeps its waves' accesses to global memory in order.
  if (W.Parent.ChecksRaces &&
      (Where == Space::Local ||
       (Differs && W.For.GroupSpansUnits && A.Loaded.empty())))
    Changes.push_back({Where, Address, Bytes});
  if (Where == Space::Local)
    return Lds.write(
        Address, Bytes, In.data(), A.Kind,
        A.IsBitwise ? bytesAffected(*A.Atomic, W.read(A.Data[0], Lane)) : 0xf);
  if (Weak && !A.Atomic)
    Weak->store(Address, Bytes, In.data());
  else
    std::memcpy(Global, In.data(), Bytes);
  if (Lds.Races)
    Lds.Races->writeGlobal(Address);
}

void Transfer::deliver(const Access &A, unsigned Lane, const Words &Loaded) {
  const Format &F = A.Size;
  uint32_t *Register = W.vgpr(A.Result.Register) + Lane;
  uint32_t First = F.Signed ? SignExtend32(Loaded[0], F.Bytes * 8) : Loaded[0];
  if (F.HalfRegister)
    First = F.HighHalf ? First << 16 | (*Register & 0xffff)
                       : (*Register & 0xffff0000) | (First & 0xffff);
  *Register = First;
  for (unsigned Word = 1; Word < F.Bytes / 4; ++Word)
    Register[Word * MaxLanes] = Loaded[Word];
}

void Transfer::runAtomic(const Access &A, Space Where, unsigned Lane,
                         uint64_t Address, const Words &Old) {
  bool Unused = false;
  uint64_t Before = Make_64(Old[1], Old[0]);
  uint64_t Value = evaluateOnce(
      *A.Atomic, {Before, W.read(A.Data[0], Lane), W.read(A.Data[1], Lane)},
      Unused);
  if (Inside < A.Size.Bytes) {
    // Only these can be narrow atomics, which leave the other bytes alone.
    bool IsMasked = A.IsBitwise || A.Atomic->NumSources == 3;
    if (Lo_32(Value ^ Before) >> (IsMasked ? 8 * Inside : 0))
      return W.fail(describe("out-of-bounds", A, Where, Lane, Address));
    erase_if(W.Overhangs,
             [&](const OverhangingLoad &L) { return L.Address == Address; });
  }
  store(A, Where, Lane, Address, {Lo_32(Value), Hi_32(Value)});
  GlobalAtomicLanes += Where == Space::Global;
}

void Transfer::runLane(const Access &A, unsigned Lane, uint64_t Address) {
  Space Where = A.Where;
  if (Where == Space::Flat)
    Where = Hi_32(Address) == Hi_32(LocalAperture)     ? Space::Local
            : Hi_32(Address) == Hi_32(PrivateAperture) ? Space::Private
                                                       : Space::Global;
  if (Where != Space::Global)
    Address = Lo_32(Address);
  Touched[unsigned(Where)] = true;
  if (W.Yielded == Yield::Faulted || !isInBounds(A, Where, Lane, Address))
    return;

  Words Old = {}, New = {};
  if (A.Kind == AccessKind::Write) {
    const uint32_t *Register = W.vgpr(A.Data[0].Register) + Lane;
    for (unsigned Word = 0; Word * 4 < A.Size.Bytes; ++Word)
      New[Word] = Register[Word * MaxLanes] >> (A.Size.HighHalf ? 16 : 0);
    return store(A, Where, Lane, Address, New);
  }
  if (Inside < A.Size.Bytes)
    Old[0] = Padding;
  if (!load(A, Where, Lane, Address, Old))
    return;
  if (A.Atomic)
    runAtomic(A, Where, Lane, Address, Old);
  if (A.Result.Is != Operand::Off)
    deliver(A, Lane, Old);
}

/// Most of an unoptimised kernel is spills, which move whole registers.
bool Transfer::runOnScratchRows(const Access &A, uint32_t Address) {
  unsigned Bytes = A.Size.Bytes;
  if (A.LaneAddress.Is != Operand::Off || A.Atomic || (Address | Bytes) % 4 ||
      uint64_t(Address) + Bytes > W.Scratch.size())
    return false;
  for (unsigned Word = 0; Word < Bytes / 4; ++Word) {
    uint32_t *Row = W.Scratch.row(Address + 4 * Word);
    if (A.Kind == AccessKind::Read)
      W.writeVector(A.Result.Register + Word, Row, W.exec());
    else
      W.copyLanes(Row, W.vgpr(A.Data[0].Register + Word), W.exec());
  }
  return true;
}

void Transfer::run(const Access &A) {
  // A load from scratch may take the registers of one that is still late.
  if (A.Where != Space::Local &&
      (A.Where != Space::Private || !A.Loaded.empty()))
    Weak = W.Shared.Weak.get();
  // The race check has to know which store a flag's load has seen.
  bool IsFlag = A.Kind == AccessKind::Read && A.HasPolicy && Lds.Races;
  if (Weak)
    Weak->begin(W, A.Policy, /*Writes=*/A.Kind != AccessKind::Read,
                /*MayBeLate=*/!A.Atomic && !IsFlag, A.Loaded);
  uint64_t Base = W.read(A.Base);
  if (A.Resource.Is != Operand::Off) {
    if (!(W.Sgprs[A.Resource.Register + 3] & ScratchResourceBit))
      return W.fail("unknown instruction: buffer resources are implemented "
                    "only for scratch");
    Base = int32_t(Base + W.read(A.Resource)) / int32_t(W.Lanes);
  }
  Base += A.Offset;
  if (A.Where != Space::Flat)
    Touched[unsigned(A.Where)] = true;
  if (A.Where == Space::Global && A.Atomic && !W.exec())
    ++W.Shared.Counts.GlobalAtomics;
  if (A.Where != Space::Private || !runOnScratchRows(A, Base))
    forEachLane(W.exec(), [&](unsigned Lane) {
      runLane(A, Lane, Base + W.read(A.LaneAddress, Lane));
    });
}

void Transfer::issue(const Access &A) {
  auto [InGlobal, InLocal, InPrivate] = Touched;
  bool InVector = InGlobal || InPrivate;
  Queue Vector = A.Loaded.empty() ? Queue::VectorStore : Queue::VectorLoad;
  // A flat access counts in both queues, and its result comes from those that
  // its lanes use. On gfx9 it may leave the other queue out of turn, so it
  // proves nothing there.
  bool KeepsBothPlaces =
      A.Where == Space::Flat && (W.For.Generation >= 10 || !W.exec());
  bool IsMixed = InVector && InLocal;
  if (InVector || KeepsBothPlaces)
    W.issue(Vector, InVector ? A.Loaded : RegisterSpan());
  if (InLocal || KeepsBothPlaces)
    W.issue(Queue::Lds, InLocal && !IsMixed ? A.Loaded : RegisterSpan());
  if (Weak)
    Weak->end(Vector);
  // Different lanes, so the two parts are not rivals.
  if (IsMixed && !A.Loaded.empty())
    W.Counters.addResult(Queue::Lds, A.Loaded, W.Here);
  for (const Change &C : Changes)
    W.Counters.addStore(C.Where == Space::Local ? Queue::Lds : Vector,
                        C.Address, C.Bytes, W.Here);
}

/// Reads what follows "load_" or "store_". Bytes is 0 if that is not a format.
static Format parseFormat(StringRef Text) {
  Format F;
  for (StringRef Word : split(Text, '_')) {
    if (Word == "d16") {
      F.HalfRegister = true;
    } else if (Word == "hi") {
      F.HighHalf = true;
    } else {
      F.Signed = is_contained({"sbyte", "sshort", "i8", "i16"}, Word);
      unsigned Count = 1;
      if (Word.ends_with("byte"))
        F.Bytes = 1;
      else if (Word.ends_with("short"))
        F.Bytes = 2;
      else if (Word == "dword" ||
               (Word.consume_front("dwordx") && !Word.getAsInteger(10, Count)))
        F.Bytes = 4 * Count;
      else if (!Word.substr(1).getAsInteger(10, Count))
        F.Bytes = Count / 8;
      else
        return {};
    }
  }
  return F;
}

/// Brings the older spellings of an atomic to that of gfx11.
static std::string canonicalAtomic(StringRef Name) {
  std::string Width = Name.consume_back("_x2") ? "64" : "32";
  auto [Verb, Rest] = Name.split('_');
  if (Verb == "wrxchg" || Verb == "storexchg")
    return "swap_" + Rest.str();
  if (Verb == "cmpst" || Verb == "cmpstore")
    return "cmpswap_" + Rest.str();
  if (!Rest.empty())
    return Name.str();
  if (is_contained({"swap", "cmpswap", "and", "or", "xor"}, Name))
    return Name.str() + "_b" + Width;
  if (is_contained({"fmin", "fmax", "fcmpswap", "umin", "umax"}, Name))
    return Name.drop_front().str() + '_' + Name.front() + Width;
  if (Name == "smin" || Name == "smax")
    return Name.drop_front().str() + "_i" + Width;
  return Name.str() + "_u" + Width;
}

static bool setAtomic(Access &M, StringRef Spelling, bool Returns) {
  std::string Name = canonicalAtomic(Spelling);
  M.Atomic = findOperation("atomic_" + Name);
  if (!M.Atomic)
    return false;
  M.Size.Bytes = bitWidth(M.Atomic->Result) / 8;
  M.IsBitwise = is_contained({"and_b32", "or_b32", "xor_b32"}, Name);
  M.Kind = StringRef(Name).contains("swap") ? AccessKind::Exchange
           : Returns                        ? AccessKind::Fetch
                                            : AccessKind::Update;
  return true;
}

static bool setFormat(Access &M, StringRef Text, bool Stores) {
  M.Size = parseFormat(Text);
  M.Kind = Stores ? AccessKind::Write : AccessKind::Read;
  return M.Size.Bytes && M.Size.Bytes <= 16;
}

static void takeResult(Assembly &A, Access &M) {
  M.Result = A.takeLateResult(Operand::Vector);
  M.Loaded = M.Result.span();
  if (M.Size.HalfRegister && M.Loaded.End - M.Loaded.Begin == 2)
    M.Loaded = M.Loaded.half(M.Size.HighHalf);
}

/// A store of a byte or two reads only one half of its register.
static Operand takeData(Assembly &A, const Format &F) {
  Operand Data = A.takeVector();
  RegisterSpan &Used = A.Used.back();
  if (F.Bytes < 4 && Used.End - Used.Begin == 2)
    Used = Used.half(F.HighHalf);
  return Data;
}

static Action perform(const Access &M) {
  return [M](Wave &W) {
    Transfer One(W);
    One.run(M);
    One.issue(M);
  };
}

static Action bindVectorMemory(Assembly &A, StringRef Segment, StringRef Name) {
  bool IsBuffer = Segment == "buffer";
  Access M{Segment == "flat"     ? Space::Flat
           : Segment == "global" ? Space::Global
                                 : Space::Private};
  auto [Verb, Rest] = Name.split('_');
  bool Loads = Verb == "load";
  if (Verb == "atomic" && !IsBuffer) {
    Loads = A.operandsLeft() == (M.Where == Space::Flat ? 3 : 4);
    if (!setAtomic(M, Rest, Loads))
      return nullptr;
  } else if ((!Loads && Verb != "store") || !setFormat(M, Rest, !Loads)) {
    return nullptr;
  }

  if (Loads)
    takeResult(A, M);
  else if (IsBuffer)
    M.Data[0] = takeData(A, M.Size);
  M.LaneAddress = A.takeOperand();
  if (IsBuffer) {
    M.Resource = A.takeOperand();
    A.takeFlag("offen");
  } else if (M.Kind != AccessKind::Read) {
    M.Data[0] = takeData(A, M.Size);
  }
  if (M.Where != Space::Flat)
    M.Base = A.takeOperand().as(ValueType::B32);
  M.Offset = A.takeNumber("offset").value_or(0);
  std::tie(M.Policy, M.HasPolicy) = CachePolicy::take(A);

  // A compare-and-swap has both of its values in one run of registers.
  if (M.Atomic && M.Atomic->NumSources == 3) {
    M.Data[0].Words = M.Size.Bytes / 4;
    M.Data[1] = M.Data[0];
    M.Data[1].Register += M.Data[0].Words;
  }
  return perform(M);
}

/// Two accesses, at offsets counted in elements of \p Stride bytes.
static Action bindLdsPair(Assembly &A, Access First, unsigned Stride) {
  Access Second = First;
  First.Offset = A.takeNumber("offset0").value_or(0) * Stride;
  Second.Offset = A.takeNumber("offset1").value_or(0) * Stride;
  if (First.Kind == AccessKind::Write)
    Second.Data[0] = A.takeVector();
  else
    Second.Result.Register += First.Size.Bytes / 4;
  // The half that overwrites the address must go last.
  if (First.Kind == AccessKind::Read &&
      First.LaneAddress.Register < Second.Result.Register)
    std::swap(First, Second);
  return [=](Wave &W) {
    Transfer Both(W);
    Both.run(First);
    Both.run(Second);
    Both.issue(First);
  };
}

static Action bindLds(Assembly &A, StringRef Name) {
  Access M{Space::Local};
  bool Loads = Name.consume_front("read") || Name.consume_front("load");
  bool Stores = Name.consume_front("write") ||
                (Name.starts_with("store_") && Name.consume_front("store"));
  unsigned Stride = 0;
  if (Loads || Stores) {
    if (Name.consume_front("2") || Name.consume_front("_2addr"))
      Stride = Name.consume_front("st64") || Name.consume_front("_stride64")
                   ? 64
                   : 1;
    if (!setFormat(M, Name.substr(1), Stores))
      return nullptr;
  } else {
    auto [Verb, Type] = Name.split("_rtn");
    Loads = !Type.empty();
    if (!setAtomic(M, (Verb + Type).str(), Loads))
      return nullptr;
  }

  if (Loads)
    takeResult(A, M);
  M.LaneAddress = A.takeVector();
  for (unsigned I = 0; I < (M.Atomic ? M.Atomic->NumSources - 1u : Stores); ++I)
    M.Data[I] = takeData(A, M.Size);
  // Before gfx11 the expected value came first.
  if (Name.starts_with("cmpst_"))
    std::swap(M.Data[0], M.Data[1]);
  if (Stride)
    return bindLdsPair(A, M, Stride * M.Size.Bytes);
  M.Offset = A.takeNumber("offset").value_or(0);
  return perform(M);
}

static void loadScalar(Wave &W, const Format &F, const Operand &Result,
                       CachePolicy Policy, uint64_t Address) {
  Address &= ~uint64_t(std::min(F.Bytes, 4u) - 1);
  // The compiler widens a load that is so aligned that it cannot leave its
  // page.
  unsigned Inside = F.Bytes;
  while (Address % PowerOf2Ceil(F.Bytes) == 0 && Inside > 1 &&
         !W.Shared.Memory.find(Address, Inside, false))
    --Inside;
  const uint8_t *Bytes = W.Shared.Memory.find(Address, Inside, false);
  if (!Bytes)
    return W.fail("out-of-bounds read of " + Twine(F.Bytes) + " bytes at " +
                  W.Shared.Memory.describe(Address));
  if (Result.Is != Operand::Scalar)
    return;
  uint32_t &First = W.Sgprs[Result.Register];
  bool MayChange = W.Shared.Memory.find(Address, 1, true);
  if (W.Shared.Weak && MayChange)
    W.Shared.Weak->loadScalar(W, Policy, Address, Inside, &First);
  else
    std::memcpy(&First, Bytes, Inside);
  if (F.Bytes < 4)
    First = F.Signed ? SignExtend32(First, F.Bytes * 8)
                     : First & maskTrailingOnes<uint32_t>(F.Bytes * 8);
  if (MayChange)
    W.Yielded = Yield::SharedAccess;
}

static Action bindScalarLoad(Assembly &A, StringRef Type) {
  Format F = parseFormat(Type);
  if (!F.Bytes)
    return nullptr;
  Operand Result = A.takeLateResult(Operand::Scalar), Base = A.takeOperand();
  Operand Index = A.operandsLeft() ? A.takeOperand() : Operand();
  int64_t Offset = A.takeNumber("offset").value_or(0);
  CachePolicy Policy = CachePolicy::take(A).first;
  return [=](Wave &W) {
    loadScalar(W, F, Result, Policy, W.read(Base) + W.read(Index) + Offset);
    W.issue(Queue::ScalarLoad, Result.span());
  };
}

Action bindMemoryAccess(Assembly &A) {
  auto [Segment, Name] = A.Mnemonic.split('_');
  if (Segment == "ds")
    return bindLds(A, Name);
  if (Segment == "s" && Name.consume_front("load_"))
    return bindScalarLoad(A, Name);
  if (is_contained({"flat", "global", "scratch", "buffer"}, Segment))
    return bindVectorMemory(A, Segment, Name);
  return nullptr;
}

} // namespace wavelower::sim
