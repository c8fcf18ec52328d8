//===- SPIRVInput.cpp - Turns SPIR-V into LLVM IR -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/SPIRVInput.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <map>

using namespace llvm;
using namespace wavelower::cc;

constexpr unsigned OldestTranslator = 15;

/// 0 if it does not say.
static unsigned versionOf(const std::string &Program) {
  std::string Text;
  unsigned Major = 0;
  if (!errorToBool(Workspace({}, /*IsDryRun=*/false)
                       .capture({Program, "--version"}, Text)))
    StringRef(Text).split("LLVM version ").second.consumeInteger(10, Major);
  return Major;
}

Expected<Translator> Translator::find() {
  Translator Plain{"", 0};
  if (auto Path = sys::findProgramByName("llvm-spirv"))
    Plain = {*Path, versionOf(*Path)};
  for (unsigned Major = LLVM_VERSION_MAJOR; Major >= OldestTranslator;
       --Major) {
    if (auto Path = sys::findProgramByName("llvm-spirv-" + utostr(Major)))
      return Translator{*Path, Major};
    if (Plain.Major == Major)
      break;
  }
  if (!Plain.Path.empty())
    return Plain;
  return createStringError("SPIR-V input needs llvm-spirv on the PATH: install "
                           "Debian's llvm-spirv-15, or a later one");
}

namespace {
/// Copies a module, one instruction at a time.
class Simplifier {
public:
  static constexpr uint32_t Magic = 0x07230203, HeaderWords = 5, BoundAt = 3;

  explicit Simplifier(ArrayRef<uint32_t> Header) : Out(Header) {}
  void add(uint16_t Op, ArrayRef<uint32_t> Operands);

  SmallVector<uint32_t, 0> Out;

private:
  enum Opcode : uint16_t {
    TypeBool = 20,
    TypeInt = 21,
    TypeFloat = 22,
    ConstantFalse = 42,
    Constant = 43,
    ConstantNull = 46,
    ConvertPtrToU = 117,
    IEqual = 170,
    INotEqual = 171,
    PtrEqual = 401,
    PtrNotEqual = 402
  };

  void emit(uint16_t Op, ArrayRef<uint32_t> Operands) {
    Out.push_back((Operands.size() + 1) << 16 | Op);
    append_range(Out, Operands);
  }
  void addNull(uint32_t Type, uint32_t Id);
  uint32_t addAddressOf(uint32_t Pointer);

  /// The width of each scalar type.
  std::map<uint32_t, uint32_t> Bits;
  uint32_t AddressType = 0;
};
} // namespace

void Simplifier::addNull(uint32_t Type, uint32_t Id) {
  auto Scalar = Bits.find(Type);
  if (Scalar == Bits.end())
    emit(ConstantNull, {Type, Id});
  else if (Scalar->second == 1)
    emit(ConstantFalse, {Type, Id});
  else if (Scalar->second <= 32)
    emit(Constant, {Type, Id, 0});
  else
    emit(Constant, {Type, Id, 0, 0});
}

uint32_t Simplifier::addAddressOf(uint32_t Pointer) {
  uint32_t Id = Out[BoundAt]++;
  emit(ConvertPtrToU, {AddressType, Id, Pointer});
  return Id;
}

void Simplifier::add(uint16_t Op, ArrayRef<uint32_t> Operands) {
  if (Op == TypeBool && !Operands.empty())
    Bits[Operands[0]] = 1;
  if ((Op == TypeInt || Op == TypeFloat) && Operands.size() >= 2 &&
      Operands[1] <= 64) {
    Bits[Operands[0]] = Operands[1];
    if (Op == TypeInt && Operands[1] == 64)
      AddressType = Operands[0];
  }

  // LLVM 22 also gives a null event an operand too many.
  if (Op == ConstantNull && Operands.size() >= 2)
    addNull(Operands[0], Operands[1]);
  else if ((Op == PtrEqual || Op == PtrNotEqual) && Operands.size() == 4 &&
           AddressType)
    emit(Op == PtrEqual ? IEqual : INotEqual,
         {Operands[0], Operands[1], addAddressOf(Operands[2]),
          addAddressOf(Operands[3])});
  else
    emit(Op, Operands);
}

std::string wavelower::cc::simplifySPIRV(StringRef Module) {
  SmallVector<uint32_t, 0> Words(Module.size() / 4);
  std::copy_n(Module.begin(), Words.size_in_bytes(),
              reinterpret_cast<char *>(Words.data()));
  if (Module.size() % 4 || Words.size() < Simplifier::HeaderWords ||
      Words[0] != Simplifier::Magic)
    return Module.str();

  ArrayRef<uint32_t> Rest = Words;
  Simplifier Copy(Rest.take_front(Simplifier::HeaderWords));
  for (Rest = Rest.drop_front(Simplifier::HeaderWords); !Rest.empty();) {
    size_t Length = Rest[0] >> 16;
    if (!Length || Length > Rest.size())
      return Module.str();
    Copy.add(Rest[0] & 0xFFFF, Rest.slice(1, Length - 1));
    Rest = Rest.drop_front(Length);
  }
  return {reinterpret_cast<const char *>(Copy.Out.data()),
          Copy.Out.size_in_bytes()};
}

Error wavelower::cc::translateSPIRV(Workspace &Work, StringRef Path,
                                    StringRef Source,
                                    const std::string &Bitcode) {
  Expected<Translator> Tool = Translator::find();
  if (!Tool)
    return Tool.takeError();
  std::string Input = Path.str();
  if (!Work.isDryRun()) {
    auto File = MemoryBuffer::getFileOrSTDIN(Path);
    if (!File)
      return createFileError(Source, File.getError());
    if (Error E = Work.save("module.spv", simplifySPIRV((*File)->getBuffer()))
                      .moveInto(Input))
      return E;
  }

  // With OpenCL's names for the builtins, which the libraries define.
  std::string Messages;
  Error Failure = Work.capture(
      {Tool->Path, "-r", "--spirv-target-env=CL2.0", Input, "-o", Bitcode},
      Messages);
  if (!Failure)
    return Failure;
  // The rest is a stack trace, if anything.
  StringRef Cause = StringRef(Messages).split('\n').first.trim();
  return createStringError(
      Source + ": " + toString(std::move(Failure)) + " (" + Tool->Path +
      ", for LLVM " + Twine(Tool->Major) + ")" + (Cause.empty() ? "" : ": ") +
      Cause +
      "; if the module is valid, put a later translator on the PATH, up to "
      "llvm-spirv-" +
      Twine(LLVM_VERSION_MAJOR) + ": conda-forge has llvm-spirv-19");
}
