//===- Intel.cpp - The atomics of Beignet and of CM-CL --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Table.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::parameter;
using namespace wavelower::types;
using Op = Operation;

void wavelower::addBeignet(Table &T) {
  constexpr StringLiteral Prefix = "__gen_ocl_atomic_";
  constexpr std::pair<StringLiteral, Combiner> Updates[] = {
      {"add", Combiner::Add},   {"sub", Combiner::Sub},
      {"and", Combiner::And},   {"or", Combiner::Or},
      {"xor", Combiner::Xor},   {"imin", Combiner::SMin},
      {"umin", Combiner::UMin}, {"imax", Combiner::SMax},
      {"umax", Combiner::UMax}};

  auto Relaxed = [&](StringRef Name, Operation What,
                     ArrayRef<Parameter> Parameters) -> Row & {
    return T.add(Prefix + Name, What, Shape::T, Parameters).on(I32).relaxed();
  };
  for (auto [Name, Combine] : Updates)
    Relaxed(Name, Op::AtomicUpdate, {Object, Operand}).combining(Combine);
  Relaxed("xchg", Op::AtomicUpdate, {Object, Operand})
      .combining(Combiner::Exchange);
  Relaxed("inc", Op::AtomicUpdate, {Object}).combining(Combiner::Add);
  Relaxed("dec", Op::AtomicUpdate, {Object}).combining(Combiner::Sub);
  Relaxed("cmpxchg", Op::AtomicCompareExchange,
          {Object, OtherOperand, Operand});

  T.Symbols = Mangling::Either;
  auto Ordered = [&](const Twine &Name, Combiner Combine,
                     unsigned Types) -> Row & {
    return T
        .add(Prefix + Name, Op::AtomicUpdate, Shape::T,
             {Address, Operand, Order, MemoryScope})
        .on(Types)
        .combining(Combine);
  };
  for (auto [Bits, Types] : {std::pair{"32", I32}, {"64", I64}}) {
    for (auto [Name, Combine] : Updates)
      Ordered("fetch_" + Name + Bits, Combine, Types);
    Ordered(Twine("exchange") + Bits, Combiner::Exchange, Types);
    // The old value is all that the caller gets, so neither may fail
    // spuriously.
    for (StringRef Strength : {"strong", "weak"})
      T.add(Prefix + "compare_exchange_" + Strength + Bits,
            Op::AtomicCompareExchange, Shape::T,
            {Address, OtherOperand, Operand, Order, FailureOrder, MemoryScope})
          .on(Types);
  }
  Ordered("exchangef", Combiner::Exchange, F32);
  Ordered("fetch_addf", Combiner::Add, F32).Idioms = Idiom::AddZeroLoads;
}

void wavelower::addCMCL(Table &T) {
  T.Symbols = Mangling::Either;
  T.add("__cm_cl_atomicrmw", Op::AtomicUpdate, Shape::T,
        {Object,
         {Role::CmOperation, Shape::Number},
         Operand,
         Order,
         MemoryScope})
      .on(Scalars)
      .Idioms = Idiom::OrZeroLoadsAndExchangeStores;
  T.add("__cm_cl_cmpxchg", Op::AtomicCompareExchange, Shape::T,
        {Object, OtherOperand, Operand, Order, FailureOrder, MemoryScope})
      .on(Scalars);
  T.add("__cm_cl_fence", Op::Fence, Shape::Void, {Order, MemoryScope})
      .Means.Sync.Spaces = {/*Local=*/true, /*Global=*/true};
}
