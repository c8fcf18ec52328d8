//===- CommandLine.cpp - The options that every kernel runner takes -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/CommandLine.h"

using namespace llvm;
using namespace wavelower;

LaunchCommandLine::LaunchCommandLine(cl::OptionCategory &Category)
    : Kernel("kernel", cl::desc("The kernel to run"), cl::value_desc("name"),
             cl::cat(Category)),
      Global("global", cl::desc("Work-items in the grid"),
             cl::value_desc("x[,y[,z]]"), cl::cat(Category)),
      Local("local", cl::desc("Work-items in a group"),
            cl::value_desc("x[,y[,z]]"), cl::cat(Category)),
      Offset("offset", cl::desc("The first global id"),
             cl::value_desc("x[,y[,z]]"), cl::cat(Category)),
      Arguments(
          "arg",
          cl::desc(
              "The next kernel argument, one of\n"
              "buffer:FILE, bytes:HEX, local:BYTES, TYPE:V[,V...],\n"
              "values:TYPE:V[,V...], zero:TYPE:COUNT, iota:TYPE:COUNT,\n"
              "random:TYPE:COUNT, pipe:TYPE:CAPACITY, pipe:BYTES:CAPACITY.\n"
              "TYPE is i8 to i64, u8 to u64, x8 to x64 or f16 to f64"),
          cl::value_desc("spec"), cl::cat(Category)),
      Prints(
          "print",
          cl::desc("Print a buffer argument, counted from 0, after the run:\n"
                   "INDEX, INDEX:TYPE, INDEX:pipe:TYPE or INDEX:pipe:BYTES"),
          cl::value_desc("spec"), cl::cat(Category)) {}

Expected<Launch> LaunchCommandLine::createLaunch() {
  // Not cl::Required, so that a tool can have a mode that launches nothing.
  for (const cl::opt<std::string> *Needed : {&Kernel, &Global, &Local})
    if (!Needed->getNumOccurrences())
      return createStringError("--" + Needed->ArgStr + " is required");
  Launch L;
  L.Kernel = Kernel;
  if (Error E = L.setGrid(Global, Local, Offset))
    return E;
  for (StringRef Spec : Arguments)
    if (Error E = L.addArgument(Spec))
      return E;
  for (StringRef Spec : Prints)
    if (Error E = parsePrintRequest(L, Spec).moveInto(Requests.emplace_back()))
      return createStringError("--print " + Spec + ": " +
                               toString(std::move(E)));
  return L;
}

Error LaunchCommandLine::finish(const Launch &L, ArrayRef<OutputFile> Others) {
  std::string Printed;
  raw_string_ostream OS(Printed);
  for (const PrintRequest &Request : Requests)
    if (Error E = printArgument(L, Request, OS))
      return E;
  if (Error E = writeBack(L, Others))
    return E;
  outs() << Printed;
  return Error::success();
}
