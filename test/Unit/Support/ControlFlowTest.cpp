//===- ControlFlowTest.cpp - Branches and loops in mid-block --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/ControlFlow.h"
#include "llvm/ExecutionEngine/GenericValue.h"
#include "llvm/ExecutionEngine/Interpreter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// Emits into `i32 f(i32 N)`, just before its return.
class ControlFlow : public testing::Test {
protected:
  ControlFlow() {
    B.SetInsertPoint(BasicBlock::Create(Context, "", F));
    Return = B.CreateRet(N);
    B.SetInsertPoint(Return);
  }

  /// What \p Result is for each of \p Arguments, by LLVM's interpreter.
  std::vector<uint64_t> evaluate(Value *Result, ArrayRef<uint64_t> Arguments) {
    EXPECT_EQ(&*B.GetInsertPoint(), Return);
    Return->setOperand(0, Result);
    EXPECT_FALSE(verifyFunction(*F, &errs()));
    std::unique_ptr<ExecutionEngine> Engine(
        EngineBuilder(std::move(M))
            .setEngineKind(EngineKind::Interpreter)
            .create());
    std::vector<uint64_t> Results;
    for (uint64_t Each : Arguments) {
      GenericValue Argument;
      Argument.IntVal = APInt(32, Each);
      Results.push_back(Engine->runFunction(F, Argument).IntVal.getZExtValue());
    }
    return Results;
  }

  LLVMContext Context;
  std::unique_ptr<Module> M = std::make_unique<Module>("", Context);
  IRBuilder<> B{Context};
  Function *F =
      Function::Create(FunctionType::get(B.getInt32Ty(), B.getInt32Ty(), false),
                       GlobalValue::ExternalLinkage, "f", *M);
  Value *N = F->getArg(0);
  Instruction *Return;
};

TEST_F(ControlFlow, AConstantConditionMakesNoBranch) {
  auto Then = [&] { return B.getInt32(7); };
  EXPECT_EQ(emitIf(B, B.getTrue(), Then, N), B.getInt32(7));
  EXPECT_EQ(emitIf(B, B.getFalse(), Then, N), N);
  EXPECT_EQ(F->size(), 1U);
}

TEST_F(ControlFlow, BranchesNest) {
  auto Above = [&](unsigned Bound) {
    return B.CreateICmpUGT(N, B.getInt32(Bound));
  };
  auto Inner = [&] {
    return emitIf(B, Above(20), [&] { return B.getInt32(2); }, B.getInt32(1));
  };
  Value *Result = emitIf(B, Above(10), Inner, B.getInt32(0));
  EXPECT_EQ(evaluate(Result, {5, 15, 25}), (std::vector<uint64_t>{0, 1, 2}));
}

TEST_F(ControlFlow, ALoopCarriesValuesPastABranchInItsBody) {
  // The sum of the odd numbers below N.
  DoWhile Loop(B, "sum");
  Value *Index = Loop.carry(B.getInt32(0)), *Sum = Loop.carry(B.getInt32(0));
  Sum = emitIf(
      B, B.CreateTrunc(Index, B.getInt1Ty()),
      [&] { return B.CreateAdd(Sum, Index); }, Sum);
  Index = B.CreateAdd(Index, B.getInt32(1));
  Loop.repeatWhile(B.CreateICmpULT(Index, N), {Index, Sum});
  EXPECT_EQ(evaluate(Sum, {0, 2, 10}), (std::vector<uint64_t>{0, 1, 25}));
}
} // namespace
