//===- Decoder.cpp - Turns machine code into actions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Decoder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace wavelower::sim {

static const llvm::Target &findBackEnd(const Triple &Amdhsa) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string Unused;
  return *TargetRegistry::lookupTarget(Amdhsa, Unused);
}

struct Decoder::Disassembler {
  Disassembler(StringRef Chip, StringRef Features)
      : Subtarget(BackEnd.createMCSubtargetInfo(Amdhsa, Chip, Features)) {}

  /// Sets the text and size of \p Out, if the bytes are an instruction.
  bool print(ArrayRef<uint8_t> Bytes, uint64_t Offset, Instruction &Out) const {
    MCInst Inst;
    uint64_t Size = 0;
    std::string Text;
    raw_string_ostream OS(Text);
    // LLVM's disassembler crashes on a few invalid encodings.
    bool Survived = CrashRecoveryContext().RunSafely([&] {
      if (Reader->getInstruction(Inst, Size, Bytes, Offset, nulls()) ==
          MCDisassembler::Success)
        Printer->printInst(&Inst, Offset, "", *Subtarget, OS);
    });
    if (!Survived || Text.empty())
      return false;
    Out.Text = StringRef(Text).trim().str();
    Out.Size = Size;
    return true;
  }

  Triple Amdhsa{"amdgcn-amd-amdhsa"};
  const llvm::Target &BackEnd = findBackEnd(Amdhsa);
  MCTargetOptions Options;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
  std::unique_ptr<MCRegisterInfo> Registers{BackEnd.createMCRegInfo(Amdhsa)};
  std::unique_ptr<MCAsmInfo> Syntax{
      BackEnd.createMCAsmInfo(*Registers, Amdhsa, Options)};
  std::unique_ptr<MCInstrInfo> Opcodes{BackEnd.createMCInstrInfo()};
  MCContext Context{Amdhsa, Syntax.get(), Registers.get(), Subtarget.get()};
  std::unique_ptr<MCDisassembler> Reader{
      BackEnd.createMCDisassembler(*Subtarget, Context)};
  std::unique_ptr<MCInstPrinter> Printer{
      BackEnd.createMCInstPrinter(Amdhsa, 0, *Syntax, *Opcodes, *Registers)};
};

Decoder::Decoder(const CodeObject &Object, const Kernel &K,
                 bool MayHandleSignals)
    : Object(Object), For{Object.Generation, K.WaveSize},
      Decoded((Object.CodeEnd - Object.CodeBegin) / 4) {
  if (MayHandleSignals)
    CrashRecoveryContext::Enable();
  std::string Features = "+wavefrontsize" + utostr(K.WaveSize);
  // Name the halves of registers, whichever way the compiler thought of them.
  if (For.Generation >= 11)
    Features += ",+real-true16";
  MC = std::make_unique<Disassembler>(Object.Chip, Features);

  using namespace amdhsa;
  For.GroupSpansUnits =
      For.Generation >= 10 &&
      K.Descriptor.compute_pgm_rsrc1 & COMPUTE_PGM_RSRC1_GFX10_PLUS_WGP_MODE;
  For.HasChiplets = hasFeature("gfx940-insts");
  bool SharedFile = hasFeature("gfx90a-insts");
  unsigned Blocks =
      AMDHSA_BITS_GET(K.Descriptor.compute_pgm_rsrc1,
                      COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT) +
      1;
  For.FirstAccumulator = For.VectorRegisters =
      Blocks * (SharedFile || K.WaveSize == 32 ? 8 : 4);
  if (SharedFile) {
    unsigned Offset = AMDHSA_BITS_GET(K.Descriptor.compute_pgm_rsrc3,
                                      COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET);
    For.FirstAccumulator = std::min(4 * (Offset + 1), For.VectorRegisters);
  } else if (hasFeature("mai-insts")) {
    For.VectorRegisters *= 2;
  }
}

Decoder::~Decoder() = default;

bool Decoder::hasFeature(StringRef Name) const {
  return MC->Subtarget->checkFeatures(("+" + Name).str());
}

void Decoder::allowAllRegisters() {
  assert(count(Decoded, nullptr) == ptrdiff_t(Decoded.size()) &&
         "too late: code is decoded");
  For.FirstAccumulator = 256;
  For.VectorRegisters = 512;
}

static Action bind(Assembly &A) {
  for (auto *Bind : {bindWait, bindControl, bindScalarArithmetic, bindCrossLane,
                     bindVectorArithmetic, bindMemoryAccess})
    if (Action Bound = Bind(A))
      return A.isUnderstood() ? Bound : nullptr;
  return nullptr;
}

std::unique_ptr<Instruction> Decoder::decode(uint64_t Offset) const {
  assert(Object.CodeBegin <= Offset && Offset + 4 <= Object.CodeEnd &&
         "not code");
  auto Result = std::make_unique<Instruction>();
  Result->Problem = "unknown instruction";
  ArrayRef<uint8_t> Bytes =
      ArrayRef(Object.Image).slice(Offset, Object.CodeEnd - Offset);
  uint32_t FirstWord = support::endian::read32le(Bytes.data());
  if (!MC->print(Bytes, Offset, *Result)) {
    Result->Text = ".long 0x" + utohexstr(FirstWord, /*LowerCase=*/true, 8);
    return Result;
  }

  Assembly A(Result->Text, FirstWord, For);
  Action Bound = bind(A);
  if (A.exceedsRegisters()) {
    Result->Problem =
        "out-of-bounds register: the kernel's descriptor asks for too few";
    return Result;
  }
  Result->Execute = std::move(Bound);
  Result->Shown = A.firstOperand();
  copy_if(A.Used, std::back_inserter(Result->Used),
          [](RegisterSpan Registers) { return !Registers.empty(); });
  return Result;
}

} // namespace wavelower::sim
