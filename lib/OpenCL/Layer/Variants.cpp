//===- Variants.cpp - Kernels specialised to a launch ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Layer/Programs.h"
#include "OpenCL/Settings.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

static OwnedProgram buildVariant(const Program &P, StringRef Kernel,
                                 const LaunchShape &Shape) {
  Job J;
  J.For = P.State.Result->For;
  J.Units = P.State.Result->Units;
  J.Kernel = Kernel;
  J.Shape = Shape;
  Reply R = run(J);
  Expected<OwnedProgram> Code =
      R.Succeeded ? P.load(R.Linked.Code) : createStringError(R.Summary);

  auto [X, Y, Z] = Shape.Size;
  std::string What = formatv("specialised to groups of {0}x{1}x{2}{3}", X, Y, Z,
                             Shape.DividesGrid ? "" : ", some short");
  if (!Code) {
    P.report("kernel " + Kernel + " not " + What + ": " +
             toString(Code.takeError()));
    return nullptr;
  }
  P.report("kernel " + Kernel + " " + What +
           (R.IsFromCache ? " (cached)" : ""));
  return std::move(*Code);
}

cl_program layer::findVariant(Program &P, StringRef Kernel,
                              const LaunchShape &Shape) {
  std::lock_guard Guard(P.Lock);
  assert(P.Code && "we did not build it");
  std::vector<Variant> &Known = P.Variants[Kernel];
  for (const Variant &V : Known)
    if (V.Shape == Shape)
      return V.Code.get();
  if (Known.size() >= settings().Variants)
    return nullptr;
  Known.push_back({Shape, buildVariant(P, Kernel, Shape)});
  if (Known.size() == settings().Variants)
    P.report("kernel " + Kernel + " will not be specialised to further sizes");
  return Known.back().Code.get();
}
