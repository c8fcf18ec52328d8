//===- WaveDialect.cpp - The wave dialect and its verifiers ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MLIR/WaveDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "wavelower/Options.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace wavelower;
using namespace wavelower::wave;

#include "WaveDialect.cpp.inc"
#include "WaveEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "WaveAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "WaveTypes.cpp.inc"
#define GET_OP_CLASSES
#include "WaveOps.cpp.inc"

void WaveDialect::initialize() {
  addAttributes<TargetAttr>();
  addTypes<PipeType, ReservationType>();
  addOperations<
#define GET_OP_LIST
#include "WaveOps.cpp.inc"
      >();
}

LogicalResult TargetAttr::verify(function_ref<InFlightDiagnostic()> EmitError,
                                 ROCDL::ROCDLTargetAttr, StringRef Options) {
  if (llvm::Error E = parseOptions(Options).takeError())
    return EmitError() << llvm::toString(std::move(E));
  return success();
}

bool wave::isValueType(Type Ty) {
  if (auto Vector = dyn_cast<VectorType>(Ty)) {
    if (Vector.getRank() != 1 || Vector.isScalable() ||
        !llvm::is_contained({2, 3, 4, 8, 16}, Vector.getNumElements()))
      return false;
    Ty = Vector.getElementType();
  }
  if (Ty.isSignlessInteger())
    return llvm::is_contained({1U, 8U, 16U, 32U, 64U},
                              Ty.getIntOrFloatBitWidth());
  return Ty.isF16() || Ty.isF32() || Ty.isF64();
}

LogicalResult PipeType::verify(function_ref<InFlightDiagnostic()> EmitError,
                               Type Packet, End) {
  if (isValueType(Packet) && !getElementTypeOrSelf(Packet).isInteger(1))
    return success();
  return EmitError() << "a packet must be i8 to i64, f16 to f64, or a vector "
                        "of 2, 3, 4, 8 or 16 of them, not "
                     << Packet;
}

/// A reservation that comes through a block argument cannot be checked.
static LogicalResult verifyOrigin(Operation *Op, Value Reservation,
                                  PipeType Pipe) {
  auto Origin = Reservation.getDefiningOp<PipeReserveOp>();
  if (!Origin || Origin.getOperand(0).getType() == Pipe)
    return success();
  return Op->emitOpError("uses a reservation that was made on a ")
         << Origin.getOperand(0).getType();
}

template <typename AccessOp>
static LogicalResult verifyAccess(AccessOp Op, End Needed) {
  PipeType Pipe = Op.getPipe().getType();
  if (Pipe.getEnd() != Needed)
    return Op.emitOpError("needs the ")
           << stringifyEnd(Needed) << " end of a pipe";
  // Only the generic syntax can give one without the other.
  unsigned Required = Needed == End::Read ? 1 : 2;
  if (Op->getNumOperands() == Required + 1)
    return Op.emitOpError("needs both a reservation and an index, or neither");
  return Op.getReservation() ? verifyOrigin(Op, Op.getReservation(), Pipe)
                             : success();
}

LogicalResult PipeReadOp::verify() { return verifyAccess(*this, End::Read); }

LogicalResult PipeWriteOp::verify() { return verifyAccess(*this, End::Write); }

LogicalResult PipeCommitOp::verify() {
  auto Origin = getReservation().getDefiningOp<PipeReserveOp>();
  if (Origin && Origin.getScopeAttr() != getScopeAttr())
    return emitOpError("must have the scope of its reservation");
  return verifyOrigin(*this, getReservation(), getPipe().getType());
}

LogicalResult BroadcastOp::verify() {
  if (getScope() == Scope::SubGroup && getIds().size() != 1)
    return emitOpError("needs one lane");
  if (getIds().empty() || getIds().size() > 3)
    return emitOpError("needs one, two or three local ids");
  return success();
}

static LogicalResult verifyCombiner(Operation *Op, Combiner Combine) {
  Type Element = getElementTypeOrSelf(Op->getOperand(0));
  bool IsForFloats = llvm::is_contained(
      {Combiner::FMin, Combiner::FMax, Combiner::FMinimum, Combiner::FMaximum},
      Combine);
  if (Combine == Combiner::Add || Combine == Combiner::Mul ||
      IsForFloats == isa<FloatType>(Element))
    return success();
  return Op->emitOpError("cannot apply ")
         << stringifyCombiner(Combine) << " to " << Element;
}

LogicalResult ReduceOp::verify() {
  return verifyCombiner(*this, getCombiner());
}

LogicalResult ScanOp::verify() { return verifyCombiner(*this, getCombiner()); }
