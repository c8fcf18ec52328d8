//===- Table.h - The rows that define a spelling --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_TABLE_H
#define WAVELOWER_LIB_BUILTINS_TABLE_H

#include "Builtins/Builtin.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace wavelower {

/// The types that an argument or a result may have. T is the row's value type.
enum class Shape {
  Void,
  T,
  /// T, or the other pointer-sized integer.
  TOrOffset,
  PointerToT,
  PointerToAtomicT,
  Pointer,
  /// 32 bits.
  Int,
  /// size_t.
  Size,
  /// An integer or an enumeration of any width.
  Number,
  /// bool, or an integer that stands for one.
  Truth,
  /// uint4.
  Ballot,
  /// An integer, or a vector of two or three.
  Ids,
  /// A reservation or an event: opaque in the source, a pointer or a size_t in
  /// IR.
  Handle,
};

struct Parameter {
  Role For;
  Shape Is;
};

/// The parameters that spellings have in common.
namespace parameter {
constexpr Parameter Object{Role::Pointer, Shape::PointerToT},
    Operand{Role::Value, Shape::T}, OtherOperand{Role::Other, Shape::T},
    Predicate{Role::Value, Shape::Truth}, Ballot{Role::Value, Shape::Ballot},
    Index{Role::Index, Shape::Int}, Cluster{Role::ClusterSize, Shape::Int},
    Order{Role::Order, Shape::Number},
    FailureOrder{Role::FailureOrder, Shape::Number},
    MemoryScope{Role::Scope, Shape::Number},
    Address{Role::Pointer, Shape::Pointer}, Pipe{Role::Pipe, Shape::Pointer},
    Reservation{Role::Reservation, Shape::Handle},
    Count{Role::Count, Shape::Int}, PacketSize{Role::PacketSize, Shape::Int},
    PacketAlign{Role::PacketAlign, Shape::Int},
    Source{Role::Other, Shape::PointerToT}, Elements{Role::Count, Shape::Size},
    Stride{Role::Stride, Shape::Number}, Event{Role::Event, Shape::Handle};
} // namespace parameter

using ParameterList = llvm::SmallVector<Parameter, 6>;

/// Sets of value types.
namespace types {
constexpr unsigned Bool = 1, I8 = 2, I16 = 4, I32 = 8, I64 = 16, F16 = 32,
                   F32 = 64, F64 = 128, BF16 = 512;
/// Also vectors of the set's other members.
constexpr unsigned Vectors = 256;
/// Also vectors of two 16-bit floats.
constexpr unsigned Pairs = 1024;
constexpr unsigned Words = I32 | I64, Integers = I8 | I16 | Words,
                   Floats = F16 | F32 | F64, Scalars = Integers | Floats,
                   AtomicFloats = Floats | BF16 | Pairs;
} // namespace types

struct NamedCombiner {
  llvm::StringLiteral Name;
  Combiner Combine;
  unsigned Types;
};

enum class Mangling { Mangled, Plain, Either };

/// The updates that a spelling writes when it means a load or a store.
enum class Idiom { None, AddZeroLoads, OrZeroLoadsAndExchangeStores };

struct Spelling;

/// One overload set of one name.
struct Row {
  const Spelling *From;
  llvm::StringRef Name;
  Meaning Means;
  Shape Result;
  ParameterList Parameters;
  Mangling Symbol;
  unsigned Types = 0;
  Idiom Idioms = Idiom::None;

  Row &on(unsigned ValueTypes) {
    Types = ValueTypes;
    return *this;
  }
  Row &combining(Combiner Op) {
    Means.Combine = Op;
    return *this;
  }
  /// Beignet's header leaves a few standard names unmangled.
  Row &alsoPlain() {
    Symbol = Mangling::Either;
    return *this;
  }
  Row &logical() {
    Means.Logical = true;
    return *this;
  }
  Row &among(Scope Who) {
    Means.Among = Who;
    return *this;
  }
  Row &amongActiveLanes() {
    Means.NonUniform = true;
    return among(Scope::SubGroup);
  }
  Row &ordered(llvm::AtomicOrdering Order, Scope Reach) {
    Means.Sync.Order = Order;
    Means.FailureOrder = llvm::AtomicOrdering::Monotonic;
    Means.Sync.Reach = Reach;
    return *this;
  }
  Row &relaxed() {
    return ordered(llvm::AtomicOrdering::Monotonic, Scope::Device);
  }
  Row &at(PipeEnd End) {
    Means.End = End;
    return *this;
  }
  /// Packets of \p Bytes with their natural alignment; 0 if arguments say.
  Row &packets(unsigned Bytes) {
    Means.PacketSize = Bytes ? std::optional(Bytes) : std::nullopt;
    Means.PacketAlign = llvm::assumeAligned(Bytes);
    return *this;
  }
};

class Table {
public:
  explicit Table(const Spelling &From);

  Row &add(const llvm::Twine &Name, Operation Op, Shape Result,
           llvm::ArrayRef<Parameter> Parameters = {});

  llvm::ArrayRef<const Row *> rowsNamed(llvm::StringRef Name) const;
  const std::deque<Row> &rows() const { return Rows; }

  /// How the rows that are added from now on are named in IR.
  Mangling Symbols = Mangling::Mangled;

private:
  const Spelling &From;
  std::deque<Row> Rows;
  llvm::StringMap<llvm::SmallVector<const Row *, 3>> ByName;
};

/// One toolchain's names for the builtins.
struct Spelling {
  llvm::StringLiteral Title;
  /// All its names start with this, so most modules never build its table.
  llvm::StringLiteral Prefix;
  /// OpenCL C's rules hold: T decides whether min and max are signed, orders
  /// have clang's numbers, and an order must suit its operation.
  bool IsOpenCLC;
  void (*AddRows)(Table &);
  const Table &(*GetTable)();
  /// Where its header declares the names. They are also accepted as globals.
  llvm::StringLiteral Namespace = "";
  /// It is recognised in HIP and CUDA modules, and the others are not.
  bool IsForOffload = false;
};

llvm::ArrayRef<const Spelling *> spellings();

/// \p First followed by \p Rest.
ParameterList operator+(llvm::ArrayRef<Parameter> First,
                        const ParameterList &Rest);

/// The pipe ends and the callers of a reservation, as most names spell them.
constexpr std::pair<llvm::StringLiteral, PipeEnd> PipeEnds[] = {
    {"read", PipeEnd::Read}, {"write", PipeEnd::Write}};
constexpr std::pair<llvm::StringLiteral, Scope> Reservers[] = {
    {"", Scope::WorkItem},
    {"sub_group_", Scope::SubGroup},
    {"work_group_", Scope::WorkGroup}};
constexpr unsigned FixedPacketSizes[] = {1, 2, 4, 8, 16, 32, 64, 128};

void addOpenCLAtomics(Table &T);
void addOpenCLCollectives(Table &T);
void addOpenCLPipes(Table &T);
void addOpenCLQueriesAndFences(Table &T);
void addAMD2014(Table &T);
void addBeignet(Table &T);
void addCMCL(Table &T);
void addSPIRV(Table &T);
void addDeviceHeader(Table &T);
void addOCKL(Table &T);

} // namespace wavelower

#endif
