//===- Mangling.h - Symbols and the names in the source -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_MANGLING_H
#define WAVELOWER_LIB_SUPPORT_MANGLING_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace wavelower {

/// Far above any builtin's; it bounds the demangler's recursion.
constexpr size_t MaxSymbolLength = 512;

/// From 21 on, clang moves a kernel's body into a function with this prefix.
constexpr llvm::StringLiteral KernelBodyPrefix = "__clang_ocl_kern_imp_";

/// The function's name in the source: \p Symbol itself if that is not mangled,
/// and empty unless the function is global or in \p Namespace, such as "a::b".
llvm::StringRef sourceNameOf(llvm::StringRef Symbol,
                             llvm::StringRef Namespace = "");

/// \p Symbol as a message shows it.
std::string displayNameOf(llvm::StringRef Symbol);

/// The symbol of the global function \p Name, whose parameter types are mangled
/// as \p Parameters.
std::string mangle(llvm::StringRef Name, llvm::StringRef Parameters);

/// \p Symbol, which is mangled for SPIR, with our targets' address spaces.
std::string renumberAddressSpaces(llvm::StringRef Symbol,
                                  unsigned ConstantSpace = 4);

} // namespace wavelower

#endif
