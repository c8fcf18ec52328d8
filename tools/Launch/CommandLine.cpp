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
              "random:TYPE:COUNT, pipe:TYPE:CAPACITY, pipe:BYTES:CAPACITY,\n"
              "same:INDEX.\n"
              "TYPE is i8 to i64, u8 to u64, x8 to x64 or f16 to f64"),
          cl::value_desc("spec"), cl::cat(Category)),
      Prints(
          "print",
          cl::desc("Print a buffer argument, counted from 0, after the run:\n"
                   "INDEX, INDEX:TYPE, INDEX:pipe:TYPE or INDEX:pipe:BYTES"),
          cl::value_desc("spec"), cl::cat(Category)) {}

/// The values of \p Option between two positions on the command line.
static SmallVector<StringRef> givenIn(const cl::list<std::string> &Option,
                                      unsigned Begin, unsigned End) {
  SmallVector<StringRef> Values;
  for (auto [Index, Value] : enumerate(Option))
    if (Begin <= Option.getPosition(Index) && Option.getPosition(Index) < End)
      Values.push_back(Value);
  return Values;
}

Error LaunchCommandLine::addCall(Launch &L, KernelCall &Call, unsigned Begin,
                                 unsigned End) {
  for (const cl::list<std::string> &Needed :
       {std::cref(Global), std::cref(Local)})
    if (givenIn(Needed, Begin, End).empty())
      return createStringError("--" + Needed.ArgStr + " is required" +
                               (Begin ? " after --also " + Call.Kernel : ""));
  auto Last = [&](const cl::list<std::string> &Option) {
    SmallVector<StringRef> Values = givenIn(Option, Begin, End);
    return Values.empty() ? "" : Values.back();
  };
  if (Error E = Call.setGrid(Last(Global), Last(Local), Last(Offset)))
    return E;
  Call.FirstArgument = L.Arguments.size();
  for (StringRef Spec : givenIn(Arguments, Begin, End))
    if (Error E = L.addArgument(Spec))
      return E;
  return Error::success();
}

Expected<Launch>
LaunchCommandLine::createLaunch(const cl::list<std::string> *Also) {
  // Not cl::Required, so that a tool can have a mode that launches nothing.
  if (!Kernel.getNumOccurrences())
    return createStringError("--kernel is required");
  Launch L;
  L.Kernel = Kernel;
  KernelCall *Call = &L;
  unsigned Begin = 0;
  for (size_t Index = 0; Also && Index < Also->size(); ++Index) {
    unsigned End = Also->getPosition(Index);
    if (Error E = addCall(L, *Call, std::exchange(Begin, End), End))
      return E;
    Call = &L.Others.emplace_back(KernelCall{(*Also)[Index]});
  }
  if (Error E = addCall(L, *Call, Begin, UINT_MAX))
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
