//===- ScalarInstructions.cpp - Scalar arithmetic and control -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Instructions.h"
#include "Sim/Wave.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavelower::sim {

static bool startsWithAny(StringRef Text,
                          std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Text.starts_with(Prefix); });
}

/// Hints, and the control of caches that no mode has.
static bool hasNoEffect(StringRef Mnemonic) {
  return startsWithAny(Mnemonic, {"s_nop", "v_nop", "s_delay_alu", "s_clause",
                                  "s_setprio", "s_wakeup", "s_inst_prefetch",
                                  "s_set_inst_prefetch", "s_prefetch_",
                                  "s_icache_inv", "s_dcache_", "s_ttracedata",
                                  "s_incperflevel", "s_decperflevel",
                                  "v_pipeflush", "buffer_wb", "buffer_inv"});
}

static int64_t branchDistance(Assembly &A) {
  A.takeRest();
  return SignExtend64<16>(A.FirstWord) * 4;
}

static Action bindBranch(Assembly &A) {
  using Condition = bool (*)(Wave &);
  Condition IsTaken =
      StringSwitch<Condition>(A.Mnemonic)
          .Case("s_branch", [](Wave &) { return true; })
          .Case("s_cbranch_scc0", [](Wave &W) { return W.scc() == 0; })
          .Case("s_cbranch_scc1", [](Wave &W) { return W.scc() != 0; })
          .Case("s_cbranch_vccz",
                [](Wave &W) { return W.laneMask(sgpr::Vcc) == 0; })
          .Case("s_cbranch_vccnz",
                [](Wave &W) { return W.laneMask(sgpr::Vcc) != 0; })
          .Case("s_cbranch_execz", [](Wave &W) { return W.exec() == 0; })
          .Case("s_cbranch_execnz", [](Wave &W) { return W.exec() != 0; })
          .Default(nullptr);
  if (!IsTaken)
    return nullptr;
  if (A.Mnemonic.contains("vcc"))
    A.Used.push_back(Operand::laneMask(sgpr::Vcc, A.For).span());
  return [IsTaken, Distance = branchDistance(A)](Wave &W) {
    if (IsTaken(W))
      W.jump(W.PC + Distance);
  };
}

static Action bindCall(Assembly &A) {
  if (A.Mnemonic == "s_getpc_b64")
    return [Result = A.takeOperand()](Wave &W) { W.writeScalar(Result, W.PC); };
  if (A.Mnemonic == "s_setpc_b64")
    return [To = A.takeOperand()](Wave &W) { W.jump(W.read(To)); };
  if (A.Mnemonic != "s_swappc_b64" && A.Mnemonic != "s_call_b64")
    return nullptr;
  Operand Link = A.takeOperand();
  bool IsRelative = A.Mnemonic == "s_call_b64";
  Operand To =
      IsRelative ? Operand::constant(branchDistance(A)) : A.takeOperand();
  return [=](Wave &W) {
    uint64_t Address = W.read(To) + (IsRelative ? W.PC : 0);
    W.writeScalar(Link, W.PC);
    W.jump(Address);
  };
}

static Action bindBarrier(Assembly &A) {
  if (A.Mnemonic == "s_barrier")
    return [](Wave &W) {
      W.Parent.signalBarrier(W);
      W.Parent.waitAtBarrier(W);
    };
  Action Result =
      StringSwitch<Action>(A.Mnemonic)
          .Case("s_barrier_signal", [](Wave &W) { W.Parent.signalBarrier(W); })
          .Case("s_barrier_signal_isfirst",
                [](Wave &W) { W.scc() = W.Parent.signalBarrier(W); })
          .Case("s_barrier_wait", [](Wave &W) { W.Parent.waitAtBarrier(W); })
          .Default(nullptr);
  // Barrier -1 is the work-group's.
  if (Result && int16_t(A.takeOperand().Value) != -1)
    A.reject();
  return Result;
}

static Action setModeBits(unsigned Offset, uint32_t Mask, Operand Value) {
  return [=](Wave &W) {
    W.Mode = (W.Mode & ~(Mask << Offset)) | (W.read(Value) & Mask) << Offset;
  };
}

static Action bindHardwareRegister(Assembly &A) {
  if (A.Mnemonic == "s_round_mode" || A.Mnemonic == "s_denorm_mode")
    return setModeBits(A.Mnemonic == "s_round_mode" ? 0 : 4, 15,
                       A.takeOperand());
  if (!startsWithAny(A.Mnemonic, {"s_getreg_", "s_setreg_"}))
    return nullptr;

  constexpr unsigned Mode = 1, FlatScratchLow = 20, FlatScratchHigh = 21,
                     CyclesLow = 29, CyclesHigh = 30;
  unsigned Id = A.FirstWord & 63, Offset = A.FirstWord >> 6 & 31;
  uint32_t Mask = maskTrailingOnes<uint32_t>((A.FirstWord >> 11 & 31) + 1);
  A.takeFlag("hwreg");
  Operand Value = A.takeOperand().as(ValueType::B32);
  if (A.Mnemonic != "s_getreg_b32") {
    if (Id != Mode && Id != FlatScratchLow && Id != FlatScratchHigh)
      A.reject();
    return setModeBits(Offset, Id == Mode ? Mask : 0, Value);
  }
  if (Id != Mode && Id != CyclesLow && Id != CyclesHigh)
    A.reject();
  return [=](Wave &W) {
    uint64_t Time = W.Shared.Counts.Instructions;
    uint32_t Whole = Id == Mode        ? W.Mode
                     : Id == CyclesLow ? Lo_32(Time)
                                       : Hi_32(Time);
    W.writeScalar(Value, Whole >> Offset & Mask);
  };
}

static Action bindSystem(Assembly &A) {
  StringRef Mnemonic = A.Mnemonic;
  if (Mnemonic.starts_with("s_sendmsg")) {
    StringRef Message = A.takeModifier("sendmsg").value_or("");
    if (Message.starts_with("MSG_DEALLOC_VGPRS"))
      return [](Wave &) {};
    if (!Message.starts_with("MSG_RTN_GET_REALTIME"))
      A.reject();
    Mnemonic = "s_memrealtime";
  }
  if (Mnemonic == "s_memtime" || Mnemonic == "s_memrealtime")
    return [Result = A.takeLateResult(Operand::Scalar)](Wave &W) {
      W.writeScalar(Result, W.Shared.Counts.Instructions);
      W.issue(Queue::ScalarLoad, Result.span());
    };

  constexpr unsigned DebugTrap = 3;
  Action Result;
  if (hasNoEffect(Mnemonic) ||
      (Mnemonic == "s_trap" && uint8_t(A.FirstWord) == DebugTrap))
    Result = [](Wave &) {};
  else if (Mnemonic == "s_trap" || Mnemonic == "s_sethalt")
    Result = [](Wave &W) { W.fail("the kernel hit a trap"); };
  else if (Mnemonic.starts_with("s_sleep"))
    Result = [](Wave &W) { W.Yielded = Yield::Slept; };
  else if (Mnemonic == "s_endpgm")
    Result = [](Wave &W) { W.Parent.end(W); };
  if (Result)
    A.takeRest();
  return Result;
}

/// Registers chosen at run time, which is how small arrays stay in registers.
static Action bindIndexing(Assembly &A) {
  if (A.Mnemonic == "s_set_gpr_idx_off")
    return [](Wave &W) { W.IndexedOperands = 0; };
  if (A.Mnemonic == "s_set_gpr_idx_on") {
    A.takeFlag("gpr_idx");
    return
        [Index = A.takeOperand(), Operands = A.FirstWord >> 8 & 15](Wave &W) {
          W.IndexedOperands = Operands;
          W.Sgprs[sgpr::M0] = (W.Sgprs[sgpr::M0] & ~0xf0ffu) | Operands << 12 |
                              uint8_t(W.read(Index));
        };
  }
  bool IndexesSource = A.Mnemonic.starts_with("s_movrels_");
  if (!IndexesSource && !A.Mnemonic.starts_with("s_movreld_"))
    return nullptr;
  Operand To = A.takeOperand();
  Operand From =
      A.takeOperand().as(To.Words > 1 ? ValueType::B64 : ValueType::B32);
  return [=](Wave &W) {
    Operand Result = To, Source = From;
    Operand &Indexed = IndexesSource ? Source : Result;
    uint64_t Register = uint64_t(Indexed.Register) + W.Sgprs[sgpr::M0];
    bool InRange = Register < sgpr::Vcc;
    Indexed.Register = InRange ? Register : 0;
    if (InRange || IndexesSource)
      W.writeScalar(Result, W.read(Source));
  };
}

Action bindControl(Assembly &A) {
  for (auto *Bind : {bindSystem, bindBranch, bindCall, bindBarrier,
                     bindHardwareRegister, bindIndexing})
    if (Action Bound = Bind(A))
      return Bound;
  return nullptr;
}

/// s_OP_saveexec and s_OP_wrexec apply s_OP to a source and EXEC.
static Action bindExecUpdate(Assembly &A, StringRef Infix) {
  auto [Name, Type] = A.Mnemonic.split(Infix);
  const Operation *Op =
      Type.empty() ? nullptr : findOperation((Name + Type).str());
  if (!Op)
    return nullptr;
  Operand Result = A.takeOperand(), Source = A.takeOperand().as(Op->Result);
  Operand Exec = Operand::laneMask(sgpr::Exec, A.For);
  Exec.Words = bitWidth(Op->Result) / 32;
  return [=, SavesOld = Infix == "_saveexec"](Wave &W) {
    bool Unused = false;
    uint64_t Old = W.read(Exec),
             New = evaluateOnce(*Op, {W.read(Source), Old}, Unused);
    W.writeScalar(Exec, New);
    W.writeScalar(Result, SavesOld ? Old : New);
    W.scc() = New != 0;
  };
}

Action bindScalarArithmetic(Assembly &A) {
  if (!A.Mnemonic.starts_with("s_"))
    return nullptr;
  for (StringRef Infix : {"_saveexec", "_wrexec"})
    if (Action Bound = bindExecUpdate(A, Infix))
      return Bound;
  const Operation *Op = findOperation(A.Mnemonic);
  if (!Op)
    return nullptr;

  bool HasSignedShort =
      A.Mnemonic.ends_with("_i32") &&
      startsWithAny(A.Mnemonic,
                    {"s_movk", "s_cmovk", "s_cmpk", "s_addk", "s_mulk"});
  Operand Result = Op->Result == ValueType::None ? Operand() : A.takeOperand();
  std::array<Operand, 3> Sources;
  for (unsigned I = 0; I < Op->NumSources; ++I) {
    // An instruction that accumulates does not print its last source.
    Sources[I] = A.operandsLeft() ? A.takeOperand().as(Op->Sources[I]) : Result;
    if (HasSignedShort)
      Sources[I].Value = SignExtend64<16>(Sources[I].Value);
  }
  return [=](Wave &W) {
    bool Flag = W.scc();
    uint64_t Value = evaluateOnce(
        *Op, {W.read(Sources[0]), W.read(Sources[1]), W.read(Sources[2])}, Flag,
        W.Mode);
    W.writeScalar(Result, Value);
    W.scc() = Op->TestsResult ? Value != 0 : Flag;
  };
}

} // namespace wavelower::sim
