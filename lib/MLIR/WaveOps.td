//===- WaveOps.td - The wave dialect --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_MLIR_WAVEOPS_TD
#define WAVELOWER_LIB_MLIR_WAVEOPS_TD

include "mlir/Dialect/GPU/IR/CompilationAttrInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wave_Dialect : Dialect {
  let name = "wave";
  let cppNamespace = "::wavelower::wave";
  let summary = "OpenCL's pipes and collectives";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let dependentDialects = ["::mlir::ROCDL::ROCDLDialect"];
}

def Wave_Target : AttrDef<Wave_Dialect, "Target",
    [DeclareAttrInterfaceMethods<GPUTargetAttrInterface>]> {
  let mnemonic = "target";
  let summary = "a ROCDL target whose optimiser runs wave-lower";
  let parameters = (ins "::mlir::ROCDL::ROCDLTargetAttr":$rocdl,
      StringRefParameter<"as in wave-lower<...>", "\"\"">:$options);
  let assemblyFormat = "`<` qualified($rocdl) (`,` $options^)? `>`";
  let genVerifyDecl = 1;
}

//===----------------------------------------------------------------------===//
// Keywords and types
//===----------------------------------------------------------------------===//

class Wave_Enum<string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = Wave_Dialect.cppNamespace;
}

def Wave_End : Wave_Enum<"End", "the end of a pipe", [
  I32EnumAttrCase<"Read", 0, "read">,
  I32EnumAttrCase<"Write", 1, "write">]>;

// The numbers are SPIR-V's.
def Wave_Scope : Wave_Enum<"Scope", "who executes the operation together", [
  I32EnumAttrCase<"WorkGroup", 2, "workgroup">,
  I32EnumAttrCase<"SubGroup", 3, "subgroup">,
  I32EnumAttrCase<"WorkItem", 4, "workitem">]>;

def Wave_GroupScope : ConfinedAttr<Wave_Scope, [AttrConstraint<
  CPred<"::llvm::cast<ScopeAttr>($_self).getValue() != Scope::WorkItem">,
  "other than workitem">]>;

// The numbers are SPIR-V's.
def Wave_ScanKind : Wave_Enum<"ScanKind", "whether the own value counts", [
  I32EnumAttrCase<"Inclusive", 1, "inclusive">,
  I32EnumAttrCase<"Exclusive", 2, "exclusive">]>;

// The keywords are the gpu dialect's.
def Wave_Combiner : Wave_Enum<"Combiner", "how two values become one", [
  I32EnumAttrCase<"Add", 0, "add">,
  I32EnumAttrCase<"Mul", 1, "mul">,
  I32EnumAttrCase<"SMin", 2, "minsi">,
  I32EnumAttrCase<"UMin", 3, "minui">,
  I32EnumAttrCase<"FMin", 4, "minnumf">,
  I32EnumAttrCase<"SMax", 5, "maxsi">,
  I32EnumAttrCase<"UMax", 6, "maxui">,
  I32EnumAttrCase<"FMax", 7, "maxnumf">,
  I32EnumAttrCase<"And", 8, "and">,
  I32EnumAttrCase<"Or", 9, "or">,
  I32EnumAttrCase<"Xor", 10, "xor">,
  I32EnumAttrCase<"FMinimum", 11, "minimumf">,
  I32EnumAttrCase<"FMaximum", 12, "maximumf">]>;

def Wave_Value : Type<CPred<"::wavelower::wave::isValueType($_self)">,
  "i1, i8 to i64, f16 to f64, or a vector of 2, 3, 4, 8 or 16 of them">;

def Wave_Pipe : TypeDef<Wave_Dialect, "Pipe"> {
  let mnemonic = "pipe";
  let summary = "one end of a pipe";
  let parameters = (ins "::mlir::Type":$packet, EnumParameter<Wave_End>:$end);
  let assemblyFormat = "`<` $packet `,` $end `>`";
  let genVerifyDecl = 1;
}

def Wave_Reservation : TypeDef<Wave_Dialect, "Reservation"> {
  let mnemonic = "reservation";
  let summary = "adjacent slots of a pipe";
}

//===----------------------------------------------------------------------===//
// Pipes
//===----------------------------------------------------------------------===//

// Operations declare no effects unless they say so, which keeps passes from
// merging them or moving them across control flow.
class Wave_Op<string mnemonic, list<Trait> traits = []>
    : Op<Wave_Dialect, mnemonic, traits>;

class Wave_PipeAccessOp<string mnemonic> : Wave_Op<mnemonic, [
    TypesMatchWith<"the value is a packet of the pipe", "pipe", "value",
                   "::llvm::cast<PipeType>($_self).getPacket()">,
    SameVariadicOperandSize]> {
  dag slot = (ins Optional<Wave_Reservation>:$reservation,
                  Optional<I32>:$index);
  string pipeFormat = [{
    $pipe (`[` $reservation^ `,` $index `]`)? attr-dict `:`
    qualified(type($pipe))
  }];
  let hasVerifier = 1;
}

def Wave_PipeReadOp : Wave_PipeAccessOp<"pipe_read"> {
  let summary = "Takes a packet, or gives zero and false if there is none";
  let arguments = !con((ins Wave_Pipe:$pipe), slot);
  let results = (outs AnyType:$value, I1:$succeeded);
  let assemblyFormat = pipeFormat;
}

def Wave_PipeWriteOp : Wave_PipeAccessOp<"pipe_write"> {
  let summary = "Adds a packet, or gives false if there is no room";
  let arguments = !con((ins AnyType:$value, Wave_Pipe:$pipe), slot);
  let results = (outs I1:$succeeded);
  let assemblyFormat = "$value `,`" # pipeFormat;
}

def Wave_PipeReserveOp : Wave_Op<"pipe_reserve"> {
  let summary = "Claims all of `count` adjacent slots, or none";
  let arguments = (ins Wave_Scope:$scope, Wave_Pipe:$pipe, I32:$count);
  let results = (outs Wave_Reservation:$reservation, I1:$succeeded);
  let assemblyFormat =
      "$scope $pipe `,` $count attr-dict `:` qualified(type($pipe))";
}

def Wave_PipeCommitOp : Wave_Op<"pipe_commit"> {
  let summary = "Ends the use of a reservation";
  let arguments =
      (ins Wave_Scope:$scope, Wave_Pipe:$pipe, Wave_Reservation:$reservation);
  let assemblyFormat =
      "$scope $pipe `,` $reservation attr-dict `:` qualified(type($pipe))";
  let hasVerifier = 1;
}

class Wave_PipeQueryOp<string mnemonic, list<Trait> traits>
    : Wave_Op<mnemonic, traits> {
  let arguments = (ins Wave_Pipe:$pipe);
  let results = (outs I32:$packets);
  let assemblyFormat = "$pipe attr-dict `:` qualified(type($pipe))";
}

def Wave_PipeSizeOp : Wave_PipeQueryOp<"pipe_size", [MemoryEffects<[MemRead]>]> {
  let summary = "The packets that a pipe holds";
}

def Wave_PipeCapacityOp : Wave_PipeQueryOp<"pipe_capacity", [NoMemoryEffect]> {
  let summary = "The packets that a pipe can hold";
}

//===----------------------------------------------------------------------===//
// Collectives
//===----------------------------------------------------------------------===//

class Wave_CollectiveOp<string mnemonic, string format>
    : Wave_Op<mnemonic, [AllTypesMatch<["value", "result"]>]> {
  let results = (outs Wave_Value:$result);
  let assemblyFormat = "$scope " # format # " attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def Wave_BroadcastOp : Wave_CollectiveOp<"broadcast", "$value `from` $ids"> {
  let summary = "The value of the work-item with these local ids, or this lane";
  let arguments =
      (ins Wave_GroupScope:$scope, Wave_Value:$value, Variadic<I32>:$ids);
}

def Wave_ReduceOp : Wave_CollectiveOp<"reduce", "$combiner $value"> {
  let summary = "Combines the values of a group";
  let arguments =
      (ins Wave_GroupScope:$scope, Wave_Combiner:$combiner, Wave_Value:$value);
}

def Wave_ScanOp : Wave_CollectiveOp<"scan", "$kind $combiner $value"> {
  let summary = "Combines the values of the work-items up to this one";
  let arguments = (ins Wave_GroupScope:$scope, Wave_ScanKind:$kind,
                       Wave_Combiner:$combiner, Wave_Value:$value);
}

#endif
