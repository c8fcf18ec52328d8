//===- CodeObject.cpp - Loads a linked AMDGPU code object -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/CodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/JSON.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavelower::sim;

using ElfFile = object::ELF64LEFile;

constexpr uint64_t MaxImageBytes = 1 << 28;
constexpr uint32_t MaxArgumentBytes = 1 << 20;

static bool fits(uint64_t Offset, uint64_t Size, uint64_t Limit) {
  return Offset <= Limit && Size <= Limit - Offset;
}

/// Reads MessagePack as JSON, whose accessors check types. msgpack::Document
/// trusts its input.
static std::optional<json::Value> readMetadata(msgpack::Reader &Reader,
                                               unsigned Depth = 0) {
  msgpack::Object Next;
  if (Depth > 16 || !expectedToOptional(Reader.read(Next)).value_or(false))
    return std::nullopt;
  switch (Next.Kind) {
  case msgpack::Type::Int:
    return Next.Int;
  case msgpack::Type::UInt:
    return Next.UInt;
  case msgpack::Type::Boolean:
    return int(Next.Bool);
  case msgpack::Type::String:
    return json::isUTF8(Next.Raw) ? Next.Raw.str() : json::fixUTF8(Next.Raw);
  case msgpack::Type::Array: {
    json::Array Elements;
    for (size_t I = 0; I < Next.Length; ++I) {
      std::optional<json::Value> Element = readMetadata(Reader, Depth + 1);
      if (!Element)
        return std::nullopt;
      Elements.push_back(std::move(*Element));
    }
    return Elements;
  }
  case msgpack::Type::Map: {
    json::Object Fields;
    for (size_t I = 0; I < Next.Length; ++I) {
      std::optional<json::Value> Key = readMetadata(Reader, Depth + 1);
      std::optional<json::Value> Field = readMetadata(Reader, Depth + 1);
      if (!Key || !Field || !Key->getAsString())
        return std::nullopt;
      Fields[Key->getAsString()->str()] = std::move(*Field);
    }
    return Fields;
  }
  default:
    return nullptr;
  }
}

namespace wavelower::sim {
std::optional<unsigned> generationOf(StringRef Chip) {
  AMDGPU::IsaVersion Version = AMDGPU::getIsaVersion(Chip);
  // gfx12.5 addresses registers and scratch in another way.
  if (Version.Major < 9 || Version.Major > 12 ||
      (Version.Major == 12 && Version.Minor > 0))
    return std::nullopt;
  return Version.Major;
}

static bool fromJSON(const json::Value &Metadata, Parameter &P,
                     json::Path Path) {
  json::ObjectMapper Fields(Metadata, Path);
  return Fields && Fields.map(".value_kind", P.Kind) &&
         Fields.map(".offset", P.Offset) && Fields.map(".size", P.Size) &&
         Fields.mapOptional(".pointee_align", P.PointeeAlignment);
}
} // namespace wavelower::sim

namespace {
class Loader {
public:
  explicit Loader(const ElfFile &Elf) : Elf(Elf) {}

  Expected<CodeObject> load();

private:
  Error checkHeader() const;
  Error mapSegments();
  Error readSymbols(const ElfFile::Elf_Shdr &Section);
  Error readRelocations(const ElfFile::Elf_Shdr &Section);
  Error readNotes(const ElfFile::Elf_Shdr &Section);
  Error readNote(StringRef Blob);
  Error readChip(StringRef Target);
  Error readKernel(const json::Value &Metadata);

  const ElfFile &Elf;
  CodeObject Object;
  StringMap<uint64_t> Symbols;
};
} // namespace

Error Loader::checkHeader() const {
  const ElfFile::Elf_Ehdr &Header = Elf.getHeader();
  if (!Header.checkMagic() || Header.getFileClass() != ELF::ELFCLASS64 ||
      Header.e_machine != ELF::EM_AMDGPU ||
      Header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA)
    return createStringError("not an amdgcn-amd-amdhsa code object");
  if (Header.e_type != ELF::ET_DYN)
    return createStringError(
        "the code object is not linked; use ld.lld -shared");
  unsigned Version = Header.e_ident[ELF::EI_ABIVERSION];
  if (Version < ELF::ELFABIVERSION_AMDGPU_HSA_V4 ||
      Version > ELF::ELFABIVERSION_AMDGPU_HSA_V6)
    return createStringError("only code object versions 4 to 6 are supported");
  if (Header.e_phoff % 8 || Header.e_shoff % 8)
    return createStringError("misaligned header table");
  return Error::success();
}

Error Loader::mapSegments() {
  auto Segments = Elf.program_headers();
  if (!Segments)
    return Segments.takeError();
  for (const ElfFile::Elf_Phdr &Segment : *Segments) {
    if (Segment.p_type != ELF::PT_LOAD)
      continue;
    auto Contents = Elf.getSegmentContents(Segment);
    if (!Contents)
      return Contents.takeError();
    uint64_t Begin = Segment.p_vaddr, Size = Segment.p_memsz;
    if (Contents->size() > Size || !fits(Begin, Size, MaxImageBytes))
      return createStringError("a segment is too large");
    Object.Image.resize(std::max<uint64_t>(Object.Image.size(), Begin + Size));
    copy(*Contents, Object.Image.begin() + Begin);
    if (Segment.p_flags & ELF::PF_W)
      Object.WritableBegin = std::min(Object.WritableBegin, Begin);
    if (Segment.p_flags & ELF::PF_X) {
      Object.CodeBegin = Begin;
      Object.CodeEnd = Begin + Contents->size();
    }
  }
  return Error::success();
}

Error Loader::readSymbols(const ElfFile::Elf_Shdr &Section) {
  auto Names = Elf.getStringTableForSymtab(Section);
  if (!Names)
    return Names.takeError();
  auto Table = Elf.symbols(&Section);
  if (!Table)
    return Table.takeError();
  for (const ElfFile::Elf_Sym &Symbol : *Table) {
    Expected<StringRef> Name = Symbol.getName(*Names);
    if (!Name)
      return Name.takeError();
    if (Symbol.isUndefined())
      continue;
    if (Symbol.getType() == ELF::STT_OBJECT &&
        fits(Symbol.st_value, Symbol.st_size, Object.Image.size()))
      Object.Variables.try_emplace(*Name,
                                   Variable{Symbol.st_value, Symbol.st_size});
    auto [Known, IsNew] = Symbols.try_emplace(*Name, Symbol.st_value);
    if (Symbol.getType() == ELF::STT_FUNC &&
        (IsNew || Known->second != Symbol.st_value) &&
        fits(Symbol.st_value, Symbol.st_size, Object.CodeEnd))
      Object.Functions.push_back(
          {Name->str(), Symbol.st_value, Symbol.st_value + Symbol.st_size});
  }
  return Error::success();
}

Error Loader::readRelocations(const ElfFile::Elf_Shdr &Section) {
  auto Relocations = Elf.relas(Section);
  if (!Relocations)
    return Relocations.takeError();
  auto Table = Elf.getSection(Section.sh_link);
  if (!Table)
    return Table.takeError();
  for (const ElfFile::Elf_Rela &Relocation : *Relocations) {
    uint32_t Type = Relocation.getType(false);
    if (Type != ELF::R_AMDGPU_ABS64 && Type != ELF::R_AMDGPU_RELATIVE64)
      return createStringError("unsupported relocation " +
                               Elf.getRelocationTypeName(Type));
    if (!fits(Relocation.r_offset, 8, Object.Image.size()))
      return createStringError("a relocation is outside the image");
    auto Symbol = Elf.getRelocationSymbol(Relocation, *Table);
    if (!Symbol)
      return Symbol.takeError();
    if (*Symbol && (*Symbol)->isUndefined()) {
      StringRef Names =
          expectedToOptional(Elf.getStringTableForSymtab(**Table)).value_or("");
      return createStringError(
          "undefined symbol " +
          expectedToOptional((*Symbol)->getName(Names)).value_or(""));
    }
    uint64_t Base = *Symbol ? uint64_t((*Symbol)->st_value) : 0;
    Object.Relocations.push_back(
        {Relocation.r_offset, Base + Relocation.r_addend});
  }
  return Error::success();
}

Error Loader::readChip(StringRef Target) {
  StringRef Chip = Target.split("--").second.split(':').first;
  std::optional<unsigned> Generation = generationOf(Chip);
  if (!Generation)
    return createStringError("unsupported target '" + Target + "'");
  Object.Chip = Chip.str();
  Object.Generation = *Generation;
  return Error::success();
}

Error Loader::readKernel(const json::Value &Metadata) {
  Kernel K;
  std::string Symbol;
  std::vector<uint32_t> Required;
  int Uniform = 0, DynamicStack = 0;
  json::Path::Root Root("kernel metadata");
  json::ObjectMapper Fields(Metadata, Root);
  if (!Fields || !Fields.map(".name", K.Name) ||
      !Fields.map(".symbol", Symbol) ||
      !Fields.map(".kernarg_segment_size", K.ArgumentBytes) ||
      !Fields.map(".wavefront_size", K.WaveSize) ||
      !Fields.map(".max_flat_workgroup_size", K.MaxGroupSize) ||
      !Fields.mapOptional(".reqd_workgroup_size", Required) ||
      !Fields.mapOptional(".uniform_work_group_size", Uniform) ||
      !Fields.mapOptional(".uses_dynamic_stack", DynamicStack) ||
      !Fields.mapOptional(".args", K.Parameters))
    return Root.getError();
  K.UniformGroups = Uniform;
  K.DynamicStack = DynamicStack;
  if (Required.size() == 3)
    K.RequiredGroupSize = {Required[0], Required[1], Required[2]};

  auto Malformed = [&](StringRef Part) {
    return createStringError("kernel " + K.Name + " has a malformed " + Part);
  };
  if (K.WaveSize != 64 && (K.WaveSize != 32 || Object.Generation < 10))
    return Malformed("wave size");
  if (K.MaxGroupSize > 1024)
    return Malformed("group size");
  if (K.ArgumentBytes > MaxArgumentBytes ||
      any_of(K.Parameters, [&](const Parameter &P) {
        return !fits(P.Offset, P.Size, K.ArgumentBytes) ||
               !isPowerOf2_32(P.PointeeAlignment);
      }))
    return Malformed("argument list");

  auto Descriptor = Symbols.find(Symbol);
  if (Descriptor == Symbols.end() ||
      !fits(Descriptor->second, sizeof(K.Descriptor), Object.Image.size()))
    return Malformed("descriptor");
  std::memcpy(&K.Descriptor, &Object.Image[Descriptor->second],
              sizeof(K.Descriptor));
  K.Entry = Descriptor->second + K.Descriptor.kernel_code_entry_byte_offset;
  if (K.Entry < Object.CodeBegin || K.Entry >= Object.CodeEnd)
    return Malformed("entry point");
  Object.Kernels.push_back(std::move(K));
  return Error::success();
}

Error Loader::readNote(StringRef Blob) {
  msgpack::Reader Reader(Blob);
  std::optional<json::Value> Metadata = readMetadata(Reader);
  const json::Object *Fields = Metadata ? Metadata->getAsObject() : nullptr;
  if (!Fields)
    return createStringError("malformed metadata");
  if (Error E = readChip(Fields->getString("amdhsa.target").value_or("")))
    return E;
  if (const json::Array *Kernels = Fields->getArray("amdhsa.kernels"))
    for (const json::Value &K : *Kernels)
      if (Error E = readKernel(K))
        return E;
  if (const json::Array *Formats = Fields->getArray("amdhsa.printf"))
    for (const json::Value &Format : *Formats)
      Object.PrintfFormats.emplace_back(Format.getAsString().value_or(""));
  return Error::success();
}

/// Each object that went into the link brings its own note.
Error Loader::readNotes(const ElfFile::Elf_Shdr &Section) {
  if (Section.sh_offset % 4 ||
      !fits(Section.sh_offset, Section.sh_size, Elf.getBufSize()))
    return createStringError("malformed note section");
  SmallVector<StringRef> Blobs;
  Error Malformed = Error::success();
  for (const ElfFile::Elf_Note &Note : Elf.notes(Section, Malformed))
    if (Note.getType() == ELF::NT_AMDGPU_METADATA && Note.getName() == "AMDGPU")
      Blobs.push_back(Note.getDescAsStringRef(4));
  if (Malformed)
    return Malformed;
  for (StringRef Blob : Blobs)
    if (Error E = readNote(Blob))
      return E;
  return Error::success();
}

Expected<CodeObject> Loader::load() {
  if (Error E = checkHeader())
    return E;
  auto Sections = Elf.sections();
  if (!Sections)
    return Sections.takeError();
  if (Error E = mapSegments())
    return E;

  // In this order, because a kernel's metadata names its descriptor's symbol.
  for (auto [Type, Read] : {std::pair{ELF::SHT_DYNSYM, &Loader::readSymbols},
                            {ELF::SHT_SYMTAB, &Loader::readSymbols},
                            {ELF::SHT_RELA, &Loader::readRelocations},
                            {ELF::SHT_NOTE, &Loader::readNotes}})
    for (const ElfFile::Elf_Shdr &Section : *Sections)
      if (Section.sh_type == Type &&
          (Type != ELF::SHT_RELA || Section.sh_flags & ELF::SHF_ALLOC))
        if (Error E = (this->*Read)(Section))
          return E;
  if (Object.Kernels.empty())
    return createStringError("the code object has no kernels");
  return std::move(Object);
}

Expected<CodeObject> CodeObject::load(MemoryBufferRef File) {
  // The ELF reader casts pointers into the file, so it needs an aligned one.
  std::string Aligned = File.getBuffer().str();
  if (!StringRef(Aligned).starts_with(ELF::ElfMagic))
    return createStringError("not an ELF file");
  Expected<ElfFile> Elf = ElfFile::create(Aligned);
  if (!Elf)
    return Elf.takeError();
  return Loader(*Elf).load();
}

void CodeObject::placeAt(uint64_t NewAddress) {
  Address = NewAddress;
  for (const Relocation &R : Relocations)
    support::endian::write64le(&Image[R.Offset], Address + R.TargetOffset);
}

Expected<const Kernel &> CodeObject::findKernel(StringRef Name) const {
  std::string Names;
  for (const Kernel &K : Kernels) {
    if (K.Name == Name)
      return K;
    Names += " " + K.Name;
  }
  return createStringError("no kernel '" + Name +
                           "'; the code object has:" + Names);
}

std::string CodeObject::describe(uint64_t Offset) const {
  std::string Text = "0x" + utohexstr(Offset, /*LowerCase=*/true);
  for (const Function &F : Functions)
    if (F.Begin <= Offset && Offset < F.End)
      return Text + " in " + F.Name;
  return Text;
}
