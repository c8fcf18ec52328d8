//===- OperationTable.h - Turns lambdas into operations -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An operation is written as a lambda for one lane. Its signature gives the
// operand types, and the loop over the lanes is generated around it.

#ifndef WAVELOWER_LIB_SIM_OPERATIONTABLE_H
#define WAVELOWER_LIB_SIM_OPERATIONTABLE_H

#include "Sim/Operation.h"
#include "Sim/SoftFloat.h"
#include "llvm/ADT/bit.h"
#include <deque>
#include <string>
#include <unordered_map>
#include <utility>

namespace wavelower::sim {

using I16 = int16_t;
using U16 = uint16_t;
using I32 = int32_t;
using U32 = uint32_t;
using I64 = int64_t;
using U64 = uint64_t;

/// A result together with a carry. A plain `bool` result is a flag alone, and a
/// last parameter of type `bool` is the incoming flag.
template <typename T> struct Flagged {
  T Value;
  bool Flag;
};

struct HalfPair {
  Half Low, High;
};

/// The eight bits of v_bitop3, which arrive in place of the flags.
enum class TruthTable : uint8_t {};

namespace detail {

template <typename T> constexpr ValueType valueType() {
  if constexpr (sizeof(T) == 1)
    return ValueType::None;
  else if constexpr (std::is_same_v<T, HalfPair>)
    return ValueType::F16x2;
  else if constexpr (std::is_same_v<T, I64>)
    return ValueType::I64;
  else if constexpr (sizeof(T) == 2)
    return std::is_integral_v<T> ? ValueType::B16 : ValueType::F16;
  else if constexpr (sizeof(T) == 4)
    return std::is_integral_v<T> ? ValueType::B32 : ValueType::F32;
  else
    return std::is_integral_v<T> ? ValueType::B64 : ValueType::F64;
}

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 2, U16,
                                  std::conditional_t<sizeof(T) == 4, U32, U64>>;

template <typename T, size_t Index> T load(const Evaluation &E, unsigned Lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return E.FlagsIn >> Lane & 1;
  } else if constexpr (std::is_same_v<T, TruthTable>) {
    return T(E.FlagsIn);
  } else {
    BitsOf<T> Bits = E.Sources[Index][Lane];
    if constexpr (sizeof(T) == 8)
      Bits |= U64(E.Sources[Index][Lane + MaxLanes]) << 32;
    return llvm::bit_cast<T>(Bits);
  }
}

template <typename T> void store(Evaluation &E, unsigned Lane, T Value) {
  if constexpr (std::is_same_v<T, bool>) {
    E.FlagsOut |= U64(Value) << Lane;
  } else {
    auto Bits = llvm::bit_cast<BitsOf<T>>(Value);
    E.Result[Lane] = Bits;
    if constexpr (sizeof(T) == 8)
      E.Result[Lane + MaxLanes] = Bits >> 32;
  }
}

template <typename T>
void store(Evaluation &E, unsigned Lane, Flagged<T> Result) {
  store(E, Lane, Result.Value);
  store(E, Lane, Result.Flag);
}

template <typename T> void describeResult(Operation &Op, T *) {
  Op.Result = valueType<T>();
  Op.WritesFlag = std::is_same_v<T, bool>;
}

template <typename T> void describeResult(Operation &Op, Flagged<T> *) {
  Op.Result = valueType<T>();
  Op.WritesFlag = true;
}

template <typename Fn, typename R, typename... Ts, size_t... Indices>
Operation describe(Fn Lambda, R (*)(Ts...), std::index_sequence<Indices...>) {
  // C++17 cannot construct a closure from its type, so keep one.
  static const Fn PerLane = Lambda;
  Operation Op{[](Evaluation &Shared) {
    // A local copy cannot alias the result, which lets the loop vectorise.
    Evaluation E = Shared;
    for (unsigned Lane = 0; Lane < E.Lanes; ++Lane)
      store(E, Lane, PerLane(load<Ts, Indices>(E, Lane)...));
    Shared.FlagsOut = E.FlagsOut;
  }};
  describeResult(Op, static_cast<R *>(nullptr));
  for (ValueType Type : {valueType<Ts>()...}) {
    if (Type == ValueType::None)
      Op.ReadsFlag = true;
    else
      Op.Sources[Op.NumSources++] = Type;
  }
  return Op;
}

template <typename R, typename... Ts>
std::index_sequence_for<Ts...> parameterIndices(R (*)(Ts...));

} // namespace detail

class OperationTable {
public:
  /// Defines an operation under each of the space-separated \p Names.
  template <typename Fn> Operation &add(std::string_view Names, Fn Lambda) {
    using Indices = decltype(detail::parameterIndices(+Lambda));
    return insert(Names,
                  detail::describe(Lambda, decltype(+Lambda)(), Indices()));
  }

  /// In the names that follow, '$' stands for \p Type ("i32", "f16") and '#'
  /// for its width.
  void setType(std::string_view Type) { CurrentType = Type; }

  /// Gives further names to an operation that is already defined.
  void alias(std::string_view Names, std::string_view Existing) {
    insert(Names, *find(Existing));
  }

  const Operation *find(std::string_view Name) const;

private:
  Operation &insert(std::string_view Names, const Operation &Op);

  std::string_view CurrentType;
  std::deque<Operation> Operations;
  std::unordered_map<std::string, const Operation *> ByName;
};

void addIntegerOperations(OperationTable &Table);
void addBitOperations(OperationTable &Table);
void addFloatOperations(OperationTable &Table);
void addConversions(OperationTable &Table);

} // namespace wavelower::sim

#endif
