//===- WaveToLLVM.cpp - From operations to calls to builtins --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Pipes use clang's names and collectives SPIR-V's, whose signedness is in the
// operation as it is in MLIR.

#include "MLIR/WaveToLLVM.h"
#include "MLIR/WaveDialect.h"
#include "Support/Mangling.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace mlir;
using namespace wavelower;
using namespace wavelower::wave;

/// SPIR-V's group operations. Those for scans are ScanKind's values.
constexpr unsigned SpirvReduce = 0, SpirvClusteredReduce = 3;

namespace {
/// A reduction or a scan.
struct Fold {
  Scope Among;
  Combiner Combine;
  unsigned GroupOperation = SpirvReduce;
  bool IsUniform = true;
  unsigned ClusterSize = 0;
};

/// Replaces one operation, whose operands have LLVM's types already.
class CallEmitter {
public:
  CallEmitter(Operation *Op, PipeType Pipe, SymbolTableCollection &Symbols)
      : Op(Op), Pipe(Pipe), Symbols(Symbols), B(Op->getLoc(), Op) {}

  LogicalResult replace();

private:
  using Values = SmallVector<Value, 2>;

  Value constant(int64_t Number) {
    return LLVM::ConstantOp::create(B, B.getI32Type(), Number);
  }
  Value constant(Scope Who) { return constant(static_cast<int64_t>(Who)); }
  Value call(const Twine &Name, Type Result, ValueRange Arguments);
  Value callSpirv(const Twine &Name, Type Result, ValueRange Arguments);

  Value callOnPipe(const Twine &Name, Type Result, ValueRange Arguments);
  Value allocatePacket(Value Initial);
  Value access(ValueRange PipeAndSlot, Value Packet);
  Values read();
  Values reserve(Scope Who);
  StringRef verb() const { return stringifyEnd(Pipe.getEnd()); }

  Value fold(const Fold &F, Value V);
  Value foldKeys(Fold F, Value V);
  Value broadcast(Scope Among, Value V, ValueRange Ids);
  Value broadcast(gpu::SubgroupBroadcastOp Broadcast);
  Values emit();

  Operation *Op;
  PipeType Pipe;
  SymbolTableCollection &Symbols;
  ImplicitLocOpBuilder B;
  bool Failed = false;
};

struct WaveToLLVMPass : PassWrapper<WaveToLLVMPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WaveToLLVMPass)

  StringRef getArgument() const override { return "convert-wave-to-llvm"; }
  StringRef getDescription() const override {
    return "Turn pipes and collectives into calls that wave-lower expands";
  }
  void getDependentDialects(DialectRegistry &Registry) const override {
    Registry.insert<LLVM::LLVMDialect>();
  }
  /// It adds declarations.
  bool canScheduleOn(RegisteredOperationName Name) const override {
    return Name.hasTrait<OpTrait::SymbolTable>();
  }
  void runOnOperation() override;
};
} // namespace

Value CallEmitter::call(const Twine &Name, Type Result, ValueRange Arguments) {
  auto Signature = LLVM::LLVMFunctionType::get(
      Result ? Result : B.getType<LLVM::LLVMVoidType>(),
      llvm::to_vector(Arguments.getTypes()));
  SymbolTable &Table =
      Symbols.getSymbolTable(SymbolTable::getNearestSymbolTable(Op));
  StringAttr Symbol = B.getStringAttr(Name);
  if (!Table.lookup(Symbol)) {
    OpBuilder Detached(B.getContext());
    auto Declaration =
        LLVM::LLVMFuncOp::create(Detached, B.getLoc(), Symbol, Signature);
    Declaration.setConvergent(true);
    // So that the link fails if nothing lowers the calls.
    Declaration.setVisibility_(LLVM::Visibility::Hidden);
    Table.insert(Declaration);
  }
  auto Callee = Table.lookup<LLVM::LLVMFuncOp>(Symbol);
  if (!Failed && (!Callee || Callee.getFunctionType() != Signature)) {
    Op->emitOpError("needs the symbol ") << Symbol << ", which is taken";
    Failed = true;
  }
  return LLVM::CallOp::create(B, Signature, Symbol, Arguments).getResult();
}

static std::string mangleType(Type Ty) {
  if (auto Vector = dyn_cast<VectorType>(Ty))
    return "Dv" + std::to_string(Vector.getNumElements()) + "_" +
           mangleType(Vector.getElementType());
  constexpr const char *Integers[] = {"b", "", "", "c", "s", "i", "l"},
                       *Floats[] = {"Dh", "f", "d"};
  unsigned LogBits = llvm::Log2_32(Ty.getIntOrFloatBitWidth());
  return isa<FloatType>(Ty) ? Floats[LogBits - 4] : Integers[LogBits];
}

Value CallEmitter::callSpirv(const Twine &Name, Type Result,
                             ValueRange Arguments) {
  std::string Parameters;
  for (Type Ty : Arguments.getTypes())
    Parameters += mangleType(Ty);
  return call(wavelower::mangle(("__spirv_" + Name).str(), Parameters), Result,
              Arguments);
}

/// As in OpenCL, a vector of three takes the room of four, and a packet's size
/// is also its alignment.
static unsigned sizeOf(Type Packet) {
  auto Vector = dyn_cast<VectorType>(Packet);
  return getElementTypeOrSelf(Packet).getIntOrFloatBitWidth() / 8 *
         (Vector ? llvm::PowerOf2Ceil(Vector.getNumElements()) : 1);
}

Value CallEmitter::callOnPipe(const Twine &Name, Type Result,
                              ValueRange Arguments) {
  SmallVector<Value> All(Arguments);
  All.append(2, constant(sizeOf(Pipe.getPacket())));
  return call("__" + Name, Result, All);
}

Value CallEmitter::allocatePacket(Value Initial) {
  Value Packet;
  {
    OpBuilder::InsertionGuard Guard(B);
    B.setInsertionPointToStart(
        &Op->getParentOfType<FunctionOpInterface>().front());
    Packet = LLVM::AllocaOp::create(
        B, B.getType<LLVM::LLVMPointerType>(llvm::AMDGPUAS::PRIVATE_ADDRESS),
        Initial.getType(), constant(1), sizeOf(Initial.getType()));
  }
  LLVM::StoreOp::create(B, Initial, Packet);
  return Packet;
}

/// Returns whether the read or write succeeded.
Value CallEmitter::access(ValueRange PipeAndSlot, Value Packet) {
  SmallVector<Value> Arguments(PipeAndSlot);
  Arguments.push_back(Packet);
  Value Status = callOnPipe(verb() + "_pipe_" + Twine(Arguments.size()),
                            B.getI32Type(), Arguments);
  return LLVM::ICmpOp::create(B, LLVM::ICmpPredicate::eq, Status, constant(0));
}

CallEmitter::Values CallEmitter::read() {
  Value Packet = allocatePacket(LLVM::ZeroOp::create(B, Pipe.getPacket()));
  Value Succeeded = access(Op->getOperands(), Packet);
  return {LLVM::LoadOp::create(B, Pipe.getPacket(), Packet), Succeeded};
}

static StringRef prefixOf(Scope Who) {
  if (Who == Scope::WorkItem)
    return "";
  return Who == Scope::WorkGroup ? "work_group_" : "sub_group_";
}

CallEmitter::Values CallEmitter::reserve(Scope Who) {
  Value Id = callOnPipe(prefixOf(Who) + "reserve_" + verb() + "_pipe",
                        B.getI64Type(), Op->getOperands());
  return {Id, callSpirv("IsValidReserveId", B.getI1Type(), Id)};
}

namespace {
/// SPIR-V's names for a Combiner, by the type that it applies to.
struct SpirvOperator {
  StringLiteral OnBooleans, OnIntegers, OnFloats;
};
} // namespace

/// In Combiner's order. As a signed number, true is -1.
constexpr SpirvOperator Operators[] = {{"LogicalXor", "IAdd", "FAdd"},
                                       {"LogicalAnd", "IMul", "FMul"},
                                       {"LogicalOr", "SMin", ""},
                                       {"LogicalAnd", "UMin", ""},
                                       {"", "", "FMin"},
                                       {"LogicalAnd", "SMax", ""},
                                       {"LogicalOr", "UMax", ""},
                                       {"", "", "FMax"},
                                       {"LogicalAnd", "BitwiseAnd", ""},
                                       {"LogicalOr", "BitwiseOr", ""},
                                       {"LogicalXor", "BitwiseXor", ""}};

static std::string spirvNameOf(const Fold &F, Type Ty) {
  const SpirvOperator &Names = Operators[static_cast<size_t>(F.Combine)];
  StringRef Name = Ty.isInteger(1)  ? Names.OnBooleans
                   : Ty.isInteger() ? Names.OnIntegers
                                    : Names.OnFloats;
  if (!F.IsUniform)
    return ("GroupNonUniform" + Name).str();
  bool IsCore =
      Name.ends_with("Add") || Name.ends_with("Min") || Name.ends_with("Max");
  return ("Group" + Name + (IsCore ? "" : "KHR")).str();
}

Value CallEmitter::fold(const Fold &F, Value V) {
  if (auto Vector = dyn_cast<VectorType>(V.getType())) {
    for (int64_t I = 0; I < Vector.getNumElements(); ++I) {
      Value Position = constant(I);
      Value Folded = fold(F, LLVM::ExtractElementOp::create(B, V, Position));
      V = LLVM::InsertElementOp::create(B, V, Folded, Position);
    }
    return V;
  }
  if (F.Combine == Combiner::FMinimum || F.Combine == Combiner::FMaximum)
    return foldKeys(F, V);
  SmallVector<Value> Arguments{constant(F.Among), constant(F.GroupOperation),
                               V};
  if (F.ClusterSize)
    Arguments.push_back(constant(F.ClusterSize));
  return callSpirv(spirvNameOf(F, V.getType()), V.getType(), Arguments);
}

/// No builtin lets a NaN win. So this folds integers that are in the floats'
/// order, with -0 below +0 and a NaN at the end that wins.
Value CallEmitter::foldKeys(Fold F, Value V) {
  auto Float = cast<FloatType>(V.getType());
  unsigned Bits = Float.getWidth();
  bool IsMin = F.Combine == Combiner::FMinimum;
  Type Key = B.getIntegerType(Bits);
  auto Number = [&](const APInt &N) -> Value {
    return LLVM::ConstantOp::create(B, Key, N);
  };
  // It turns a float's bits into its key, and back.
  auto FlipNegative = [&](Value X) -> Value {
    Value Sign = LLVM::AShrOp::create(B, X, Number(APInt(Bits, Bits - 1)));
    return LLVM::XOrOp::create(
        B, X, LLVM::LShrOp::create(B, Sign, Number(APInt(Bits, 1))));
  };

  Value IsNaN = LLVM::FCmpOp::create(B, LLVM::FCmpPredicate::uno, V, V);
  Value Winner = Number(IsMin ? APInt::getSignedMinValue(Bits)
                              : APInt::getSignedMaxValue(Bits));
  Value Own = FlipNegative(LLVM::BitcastOp::create(B, Key, V));
  F.Combine = IsMin ? Combiner::SMin : Combiner::SMax;
  Value Folded = fold(F, LLVM::SelectOp::create(B, IsNaN, Winner, Own));
  if (F.GroupOperation == static_cast<unsigned>(ScanKind::Exclusive)) {
    // The integers' identity would come back as a NaN.
    Value Infinity = FlipNegative(Number(
        APFloat::getInf(Float.getFloatSemantics(), !IsMin).bitcastToAPInt()));
    Folded = IsMin ? LLVM::SMinOp::create(B, Folded, Infinity).getResult()
                   : LLVM::SMaxOp::create(B, Folded, Infinity).getResult();
  }
  return LLVM::BitcastOp::create(B, Float, FlipNegative(Folded));
}

Value CallEmitter::broadcast(Scope Among, Value V, ValueRange Ids) {
  Value Source = Ids.front();
  if (Ids.size() > 1) {
    Source = LLVM::PoisonOp::create(
        B, VectorType::get(Ids.size(), Source.getType()));
    for (auto [I, Id] : llvm::enumerate(Ids))
      Source = LLVM::InsertElementOp::create(B, Source, Id, constant(I));
  }
  return callSpirv("GroupBroadcast", V.getType(), {constant(Among), V, Source});
}

Value CallEmitter::broadcast(gpu::SubgroupBroadcastOp Broadcast) {
  SmallVector<Value> Arguments{constant(Scope::SubGroup)};
  llvm::append_range(Arguments, Broadcast->getOperands());
  return callSpirv(Twine("GroupNonUniformBroadcast") +
                       (Broadcast.getLane() ? "" : "First"),
                   Broadcast.getType(), Arguments);
}

/// Nothing for other operations, and for the gpu dialect's forms that no
/// builtin has.
static std::optional<Fold> foldOf(Operation *Op) {
  if (auto Reduce = dyn_cast<ReduceOp>(Op))
    return Fold{Reduce.getScope(), Reduce.getCombiner()};
  if (auto Scan = dyn_cast<ScanOp>(Op))
    return Fold{Scan.getScope(), Scan.getCombiner(),
                static_cast<unsigned>(Scan.getKind())};

  Fold F{Scope::WorkGroup};
  std::optional<gpu::AllReduceOperation> Kind;
  if (auto All = dyn_cast<gpu::AllReduceOp>(Op); All && All.getUniform()) {
    Kind = All.getOp();
  } else if (auto Sub = dyn_cast<gpu::SubgroupReduceOp>(Op);
             Sub && Sub.getClusterStride() == 1) {
    Kind = Sub.getOp();
    F.Among = Scope::SubGroup;
    F.ClusterSize = Sub.getClusterSize().value_or(0);
    F.GroupOperation = F.ClusterSize ? SpirvClusteredReduce : SpirvReduce;
    F.IsUniform = Sub.getUniform() && !F.ClusterSize;
  }
  std::optional<Combiner> Combine =
      Kind ? symbolizeCombiner(gpu::stringifyAllReduceOperation(*Kind))
           : std::nullopt;
  if (!Combine || !isValueType(Op->getOperand(0).getType()))
    return std::nullopt;
  F.Combine = *Combine;
  return F;
}

CallEmitter::Values CallEmitter::emit() {
  if (std::optional<Fold> F = foldOf(Op))
    return {fold(*F, Op->getOperand(0))};
  ValueRange Operands = Op->getOperands();
  auto Query = [&](StringRef What) -> Values {
    return {callOnPipe("get_pipe_" + What + "_packets_" +
                           (Pipe.getEnd() == End::Read ? "ro" : "wo"),
                       B.getI32Type(), Operands)};
  };
  return TypeSwitch<Operation *, Values>(Op)
      .Case([&](PipeReadOp) { return read(); })
      .Case([&](PipeWriteOp) -> Values {
        return {access(Operands.drop_front(), allocatePacket(Operands[0]))};
      })
      .Case([&](PipeReserveOp Reserve) { return reserve(Reserve.getScope()); })
      .Case([&](PipeCommitOp Commit) {
        callOnPipe(prefixOf(Commit.getScope()) + "commit_" + verb() + "_pipe",
                   Type(), Operands);
        return Values();
      })
      .Case([&](PipeSizeOp) { return Query("num"); })
      .Case([&](PipeCapacityOp) { return Query("max"); })
      .Case([&](BroadcastOp From) -> Values {
        return {broadcast(From.getScope(), From.getValue(), From.getIds())};
      })
      .Case([&](gpu::SubgroupBroadcastOp From) -> Values {
        return {broadcast(From)};
      })
      .DefaultUnreachable("not an operation to convert");
}

LogicalResult CallEmitter::replace() {
  if (!Op->getParentOfType<FunctionOpInterface>() ||
      Op->getParentOfType<gpu::LaunchOp>())
    return Op->emitOpError("must be in a device function; outline the kernel "
                           "before convert-wave-to-llvm");
  Op->replaceAllUsesWith(emit());
  Op->erase();
  return failure(Failed);
}

static bool isToConvert(Operation *Op) {
  if (auto Broadcast = dyn_cast<gpu::SubgroupBroadcastOp>(Op))
    return isValueType(Broadcast.getType());
  return isa_and_nonnull<WaveDialect>(Op->getDialect()) || foldOf(Op);
}

static PipeType pipeTypeOf(Operation *Op) {
  for (Type Ty : Op->getOperandTypes())
    if (auto Pipe = dyn_cast<PipeType>(Ty))
      return Pipe;
  return {};
}

/// Each of our types becomes one other, so this serves the signatures, regions
/// and branches of every dialect without a pattern for each.
static void convertTypes(Operation *Root) {
  AttrTypeReplacer Replacer;
  Replacer.addReplacement([](PipeType Pipe) -> Type {
    return LLVM::LLVMPointerType::get(Pipe.getContext(),
                                      llvm::AMDGPUAS::GLOBAL_ADDRESS);
  });
  Replacer.addReplacement([](ReservationType Reservation) -> Type {
    return IntegerType::get(Reservation.getContext(), 64);
  });
  Replacer.recursivelyReplaceElementsIn(Root, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

void WaveToLLVMPass::runOnOperation() {
  SmallVector<std::pair<Operation *, PipeType>> Found;
  getOperation()->walk([&](Operation *Op) {
    if (isToConvert(Op))
      Found.emplace_back(Op, pipeTypeOf(Op));
  });
  convertTypes(getOperation());
  SymbolTableCollection Symbols;
  for (auto [Op, Pipe] : Found)
    if (failed(CallEmitter(Op, Pipe, Symbols).replace()))
      return signalPassFailure();
}

std::unique_ptr<Pass> wave::createWaveToLLVMPass() {
  return std::make_unique<WaveToLLVMPass>();
}
