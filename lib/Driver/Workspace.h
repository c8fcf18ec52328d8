//===- Workspace.h - A temporary folder, and programs run in it -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_WORKSPACE_H
#define WAVELOWER_LIB_DRIVER_WORKSPACE_H

#include "Driver/Request.h"
#include <atomic>

namespace wavelower::cc {

/// Stops a build from a signal handler or from another thread. The build then
/// removes its files and returns an error.
class Interrupter {
public:
  /// Passes \p Signal on to the program that is running.
  void interrupt(int Signal);
  /// The signal, or 0 if there was none.
  int signal() const { return Received; }

private:
  friend class Workspace;
  std::atomic<int> Received = 0, Child = 0;
};

/// How a build meets the program that calls it.
struct Host {
  /// Takes the tools' messages. If null, they go to standard error.
  llvm::raw_ostream *Log = nullptr;
  Interrupter *Stop = nullptr;
};

class Workspace {
public:
  Workspace(const Host &Caller, bool IsDryRun)
      : Caller(Caller), IsDryRun(IsDryRun) {}
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  /// A path that ends in \p Name, alone in a new temporary folder.
  llvm::Expected<std::string> newPath(const llvm::Twine &Name);
  /// A new temporary file with these contents.
  llvm::Expected<std::string> save(const llvm::Twine &Name,
                                   llvm::StringRef Contents);

  bool contains(llvm::StringRef Path) const {
    return !Root.empty() && Path.starts_with(Root + "/");
  }

  /// Runs \p Command followed by \p More, or in a dry run prints it.
  llvm::Error run(Arguments Command, const Arguments &More = {},
                  std::optional<llvm::StringRef> StandardInput = std::nullopt);

  /// Passes the program's standard output on only if it succeeds.
  llvm::Error runBuffered(const Arguments &Command,
                          std::optional<llvm::StringRef> StandardInput);

  /// Shows the program's messages only if it fails.
  llvm::Error runQuietly(const Arguments &Command);

  /// Keeps all that the program prints in \p Printed.
  llvm::Error capture(const Arguments &Command, std::string &Printed);

  /// From now on, drops the harmless warnings that IR input brings.
  void hideNoise() { HidesNoise = true; }

  bool isDryRun() const { return IsDryRun; }

private:
  llvm::Error execute(const Arguments &Command,
                      std::optional<llvm::StringRef> StandardInput,
                      std::optional<llvm::StringRef> StandardOutput,
                      llvm::raw_ostream *Log);

  Host Caller;
  bool IsDryRun, HidesNoise = false;
  std::string Root;
  unsigned Folders = 0;
};

/// \p Path may be - for standard output.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);

} // namespace wavelower::cc

#endif
