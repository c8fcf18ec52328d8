//===- Table.cpp - The rows that define a spelling ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/Table.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace wavelower;

Table::Table(const Spelling &From) : From(From) { From.AddRows(*this); }

Row &Table::add(const Twine &Name, Operation Op, Shape Result,
                ArrayRef<Parameter> Parameters) {
  SmallString<64> Storage;
  auto &Entry = *ByName.try_emplace(Name.toStringRef(Storage)).first;
  Rows.push_back({&From,
                  Entry.getKey(),
                  {Op},
                  Result,
                  ParameterList(Parameters),
                  Symbols});
  Entry.getValue().push_back(&Rows.back());
  return Rows.back();
}

ArrayRef<const Row *> Table::rowsNamed(StringRef Name) const {
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<const Row *>() : Found->getValue();
}

ParameterList wavelower::operator+(ArrayRef<Parameter> First,
                                   const ParameterList &Rest) {
  ParameterList All(First);
  All.append(Rest);
  return All;
}

static void addOpenCL(Table &T) {
  addOpenCLAtomics(T);
  addOpenCLCollectives(T);
  addOpenCLQueriesAndFences(T);
  addOpenCLPipes(T);
}

template <const Spelling &S> static const Table &tableOf() {
  static const Table Built(S);
  return Built;
}

static const Spelling OpenCL{"OpenCL C", "", true, addOpenCL, tableOf<OpenCL>};
static const Spelling AMD2014{"AMD 2014", "__", false, addAMD2014,
                              tableOf<AMD2014>};
static const Spelling Beignet{"Beignet", "__gen_ocl_", false, addBeignet,
                              tableOf<Beignet>};
static const Spelling CMCL{"CM-CL", "__cm_cl_",    false,
                           addCMCL, tableOf<CMCL>, "cm::detail"};
static const Spelling SPIRV{"SPIR-V", "__spirv_", false, addSPIRV,
                            tableOf<SPIRV>};
static const Spelling DeviceHeader{
    "device.hpp",         "__wavelower_",        false,
    addDeviceHeader,      tableOf<DeviceHeader>, "wavelower::detail",
    /*IsForOffload=*/true};
static const Spelling OCKL{
    "OCKL", "__ockl_wg",          false, addOCKL, tableOf<OCKL>,
    "",     /*IsForOffload=*/true};

ArrayRef<const Spelling *> wavelower::spellings() {
  static const Spelling *const All[] = {&OpenCL, &AMD2014,      &Beignet, &CMCL,
                                        &SPIRV,  &DeviceHeader, &OCKL};
  return All;
}
