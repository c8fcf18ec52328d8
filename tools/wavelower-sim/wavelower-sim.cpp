//===- wavelower-sim.cpp - Runs AMDGPU kernels on the CPU -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch/CommandLine.h"
#include "Sim/Device.h"
#include "Sim/Simulator.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::sim;

static cl::OptionCategory Category("Simulator options");
static LaunchCommandLine LaunchOptions(Category);

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<code object>"), cl::cat(Category));
static cl::opt<uint64_t>
    Seed("seed", cl::desc("Seeds the schedule and the junk in registers"),
         cl::cat(Category));
static cl::opt<Schedule> Order(
    "schedule", cl::desc("Which wave runs next"), cl::init(Options().Order),
    cl::cat(Category),
    cl::values(
        clEnumValN(Schedule::Random, "random", "A random one"),
        clEnumValN(Schedule::RoundRobin, "round-robin", "Each in turn"),
        clEnumValN(Schedule::Oldest, "oldest", "The first, until it waits"),
        clEnumValN(Schedule::Youngest, "youngest", "The last, until it waits"),
        clEnumValN(Schedule::Starve, "starve",
                   "A random one; some are held for long"),
        clEnumValN(Schedule::Mixed, "mixed",
                   "Now one of these, now another (default)")));
static cl::list<std::string> Also(
    "also", cl::value_desc("kernel"),
    cl::desc("Run this kernel too, with the sizes and arguments that follow"),
    cl::cat(Category));
static cl::opt<MemoryModel>
    Memory("memory", cl::desc("When a wave sees another's global stores"),
           cl::init(Options().Memory), cl::cat(Category),
           cl::values(clEnumValN(MemoryModel::Sequential, "sequential",
                                 "At once (default)"),
                      clEnumValN(MemoryModel::Weak, "weak",
                                 "Perhaps as late as waits and caches allow")));
static cl::opt<unsigned>
    Resident("resident", cl::desc("How many groups of a kernel run at a time"),
             cl::init(Options().ResidentGroups), cl::cat(Category));
static cl::opt<uint64_t>
    MaxSteps("max-steps", cl::desc("Stop after this many wave-instructions"),
             cl::init(Options().MaxSteps), cl::cat(Category));
static cl::opt<bool> NoRaceCheck("no-race-check",
                                 cl::desc("Do not look for LDS races"),
                                 cl::cat(Category));
static cl::opt<bool> Trace("trace",
                           cl::desc("Print each instruction on standard error"),
                           cl::cat(Category));
static cl::opt<bool> ListUnknown(
    "list-unknown",
    cl::desc("Run nothing; list the instructions that are not implemented"),
    cl::cat(Category));

static std::string toJson(const Statistics &S) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream Json(OS, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", 1);
    Json.attribute("instructions", S.Instructions);
    Json.attribute("barriers", S.Barriers);
    Json.attribute("global_atomics", S.GlobalAtomics);
    Json.attribute("global_atomic_lanes", S.GlobalAtomicLanes);
    Json.attribute("global_accesses", S.GlobalAccesses);
    Json.attribute("lds_accesses", S.LdsAccesses);
    Json.attribute("scratch_accesses", S.ScratchAccesses);
    Json.attribute("groups", S.Groups);
    Json.attribute("waves", S.Waves);
    Json.attribute("wave_size", S.WaveSize);
  });
  return Text + '\n';
}

static Expected<const CodeObject &> loadInput(Device &GPU) {
  auto File = MemoryBuffer::getFile(Input);
  if (!File)
    return createFileError(Input, File.getError());
  Expected<const CodeObject &> Object = GPU.load(**File);
  if (!Object)
    return createFileError(Input, Object.takeError());
  return Object;
}

/// Names the option that may help, at the end of the message's first line.
static Error addAdvice(const LaunchError &E) {
  std::string Text = E.message();
  size_t End = std::min(Text.find('\n'), Text.size());
  if (E.cause() == LaunchError::Cause::GroupSize)
    Text.insert(End, " (see --local)");
  if (E.cause() == LaunchError::Cause::TooFewResident)
    Text.insert(End, " (see --resident)");
  return createStringError(Text);
}

/// Copies the buffers to the device, and notes where each one is.
static Expected<std::vector<Argument>>
upload(Device &GPU, const Launch &L, MutableArrayRef<uint64_t> Addresses) {
  std::vector<Argument> Arguments;
  for (auto [Index, Given] : enumerate(L.Arguments))
    switch (Given.Is) {
    case KernelArgument::Kind::Value:
      Arguments.emplace_back(Given.Value);
      break;
    case KernelArgument::Kind::Local:
      Arguments.emplace_back(LocalArgument{Given.LocalBytes});
      break;
    case KernelArgument::Kind::Buffer:
      uint64_t &Address = Addresses[Given.BufferIndex];
      ArrayRef<uint8_t> Bytes = L.Buffers[Given.BufferIndex].Bytes;
      if (!Address) {
        if (Error E = GPU.allocate(Bytes.size(), "argument " + Twine(Index))
                          .moveInto(Address))
          return E;
        cantFail(GPU.write(Address, Bytes));
      }
      Arguments.emplace_back(BufferArgument{Address});
    }
  return Arguments;
}

/// Changes the launch's buffers in place.
static Expected<Statistics> run(Device &GPU, const CodeObject &Object,
                                Launch &L, const Options &Opts) {
  std::vector<uint64_t> Addresses(L.Buffers.size());
  Expected<std::vector<Argument>> Arguments = upload(GPU, L, Addresses);
  if (!Arguments)
    return Arguments.takeError();
  std::vector<KernelLaunch> Launches;
  for (size_t Index = 0; Index <= L.Others.size(); ++Index) {
    const KernelCall &Call = Index ? L.Others[Index - 1] : L;
    Expected<const Kernel &> K = Object.findKernel(Call.Kernel);
    if (!K)
      return K.takeError();
    size_t End = Index < L.Others.size() ? L.Others[Index].FirstArgument
                                         : Arguments->size();
    Launches.push_back(
        {Object,
         *K,
         {Call.Dimensions, Call.GlobalSize, Call.LocalSize, Call.GlobalOffset},
         ArrayRef(*Arguments).take_front(End).drop_front(Call.FirstArgument)});
  }
  Expected<Statistics> Counts = GPU.launchTogether(Launches, Opts);
  if (!Counts)
    return handleErrors(Counts.takeError(), addAdvice);
  for (auto [Each, Address] : zip_equal(L.Buffers, Addresses))
    cantFail(GPU.read(Address, Each.Bytes));
  return Counts;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  // LLVM's own -stats has the name that we want.
  if (cl::Option *Taken = cl::getRegisteredOptions().lookup("stats"))
    Taken->removeArgument();
  cl::opt<std::string> StatsFile("stats",
                                 cl::desc("Write instruction counts as JSON"),
                                 cl::value_desc("file"), cl::cat(Category));
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv, "Runs an AMDGPU kernel on the CPU\n");

  ExitOnError Check("wavelower-sim: error: ");
  Device GPU;
  const CodeObject &Object = Check(loadInput(GPU));
  if (ListUnknown)
    return listUnknownInstructions(Object, outs()) != 0;
  if (Resident == 0)
    Check(createStringError("--resident must be at least 1"));

  Launch L = Check(LaunchOptions.createLaunch(std::addressof(Also)));
  if (Trace)
    errs().SetBuffered();
  Options Opts{Seed,     Order,        Resident,
               MaxSteps, !NoRaceCheck, Trace ? &errs() : nullptr};
  Opts.Memory = Memory;
  std::string Stats = toJson(Check(run(GPU, Object, L, Opts)));
  errs().flush();
  std::vector<OutputFile> Others;
  if (!StatsFile.empty())
    Others.push_back({StatsFile, Stats});
  Check(LaunchOptions.finish(L, Others));
}
