//===- device.hpp - Collectives and pipes for HIP and CUDA ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This header only declares. The WaveLower plugin supplies the code, so compile
// with -fpass-plugin=WaveLower.so. docs/device-header.md is the manual.

#ifndef WAVELOWER_DEVICE_HPP
#define WAVELOWER_DEVICE_HPP

#if !defined(__clang__) || !(defined(__HIP__) || defined(__CUDA__))
#error "wavelower/device.hpp is for HIP or CUDA compiled by clang"
#endif
#if __cplusplus < 201703L
#error "wavelower/device.hpp needs C++17"
#endif

#include <cstdint>
#include <type_traits>

/// On a kernel, keeps the plugin from rewriting its shuffles, votes and atomics
/// and those of the functions that it calls.
#define WAVELOWER_NO_IDIOMS __attribute__((annotate("wavelower-no-idioms")))

// A call that the plugin has not replaced reaches the back end, which reports
// this.
#define WAVELOWER_BUILTIN                                                      \
  __attribute__((device, convergent, nothrow,                                  \
                 error("the WaveLower plugin is missing: compile with "        \
                       "-fpass-plugin=WaveLower.so")))
// With no debug information of their own, remarks point at the caller's line.
#define WAVELOWER_INLINE __attribute__((device, always_inline, nodebug)) inline

// The names follow the standard library, as the kernels around them do.
// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)
namespace wavelower {

/// The operators of reductions and scans.
struct plus {};
struct multiplies {};
struct minimum {};
struct maximum {};
struct bit_and {};
struct bit_or {};
struct bit_xor {};
struct logical_and {};
struct logical_or {};
struct logical_xor {};

template <typename T> class pipe;
template <typename T> class read_reservation;
template <typename T> class write_reservation;

namespace detail {

template <typename T, typename... Choices>
constexpr bool is_one_of = (std::is_same_v<T, Choices> || ...);

template <typename T>
constexpr bool is_integer =
    std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

template <typename T>
constexpr bool is_number =
    is_integer<T> || is_one_of<T, _Float16, float, double>;

template <typename T, typename Op> constexpr bool check_fold() {
  if constexpr (is_one_of<Op, plus, multiplies, minimum, maximum>) {
    static_assert(is_number<T>,
                  "wavelower: this operator takes an integer of up to 64 bits, "
                  "_Float16, float or double");
    return is_number<T>;
  } else if constexpr (is_one_of<Op, bit_and, bit_or, bit_xor>) {
    static_assert(is_integer<T>, "wavelower: a bitwise operator takes an "
                                 "integer of up to 64 bits");
    return is_integer<T>;
  } else {
    constexpr bool IsLogical =
        is_one_of<Op, logical_and, logical_or, logical_xor>;
    static_assert(IsLogical, "wavelower: the operator must be one of this "
                             "header's, such as wavelower::plus{}");
    static_assert(!IsLogical || std::is_same_v<T, bool>,
                  "wavelower: a logical operator takes a bool");
    return IsLogical && std::is_same_v<T, bool>;
  }
}

template <unsigned Bytes>
using unsigned_of = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<
        Bytes == 2, std::uint16_t,
        std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// \p V in a type whose mangled name shows its width and sign, as those of char
/// and wchar_t do not.
template <typename T> WAVELOWER_INLINE auto to_operand(T V) {
  if constexpr (std::is_same_v<T, bool>)
    return static_cast<int>(V);
  else if constexpr (!std::is_integral_v<T>)
    return V;
  else if constexpr (std::is_signed_v<T>)
    return static_cast<std::make_signed_t<unsigned_of<sizeof(T)>>>(V);
  else
    return static_cast<unsigned_of<sizeof(T)>>(V);
}

/// A copy of \p V in which \p Move has replaced each word.
template <typename T, typename Mover>
WAVELOWER_INLINE T move_words(const T &V, Mover Move) {
  static_assert(std::is_trivially_copyable_v<T>,
                "wavelower: a broadcast takes a trivially copyable type");
  using Word = unsigned_of<(sizeof(T) % 8 == 0 ? 8 : 4)>;
  Word Words[(sizeof(T) + sizeof(Word) - 1) / sizeof(Word)] = {};
  __builtin_memcpy(Words, __builtin_addressof(V), sizeof(T));
#pragma unroll
  for (Word &Each : Words)
    Each = Move(Each);
  struct {
    unsigned char Bytes[sizeof(T)];
  } Result;
  __builtin_memcpy(&Result, Words, sizeof(T));
  return __builtin_bit_cast(T, Result);
}

using pipe_memory = __attribute__((address_space(1))) void *;
using reservation_id = std::uint64_t;

#define WAVELOWER_FOLD_WITH(NAME, SUFFIX, OP)                                  \
  template <typename T> WAVELOWER_BUILTIN T __wavelower_##NAME##_##SUFFIX(T);  \
  template <typename T> WAVELOWER_INLINE T NAME(T V, OP) {                     \
    return __wavelower_##NAME##_##SUFFIX(V);                                   \
  }
#define WAVELOWER_FOLD(NAME)                                                   \
  WAVELOWER_FOLD_WITH(NAME, add, plus)                                         \
  WAVELOWER_FOLD_WITH(NAME, mul, multiplies)                                   \
  WAVELOWER_FOLD_WITH(NAME, min, minimum)                                      \
  WAVELOWER_FOLD_WITH(NAME, max, maximum)                                      \
  WAVELOWER_FOLD_WITH(NAME, and, bit_and)                                      \
  WAVELOWER_FOLD_WITH(NAME, or, bit_or)                                        \
  WAVELOWER_FOLD_WITH(NAME, xor, bit_xor)                                      \
  WAVELOWER_FOLD_WITH(NAME, logical_and, logical_and)                          \
  WAVELOWER_FOLD_WITH(NAME, logical_or, logical_or)                            \
  WAVELOWER_FOLD_WITH(NAME, logical_xor, logical_xor)
#define WAVELOWER_RESERVE(NAME)                                                \
  WAVELOWER_BUILTIN reservation_id __wavelower_##NAME(                         \
      pipe_memory, unsigned Count, unsigned Size, unsigned Align);             \
  WAVELOWER_BUILTIN reservation_id __wavelower_streaming_##NAME(               \
      pipe_memory, unsigned Count, unsigned Size, unsigned Align);
#define WAVELOWER_COMMIT(NAME)                                                 \
  WAVELOWER_BUILTIN void __wavelower_streaming_##NAME(                         \
      pipe_memory, reservation_id, unsigned Size, unsigned Align);             \
  struct NAME {                                                                \
    WAVELOWER_INLINE static void call(pipe_memory Memory, reservation_id Id,   \
                                      unsigned Size, unsigned Align) {         \
      __wavelower_streaming_##NAME(Memory, Id, Size, Align);                   \
    }                                                                          \
  };
#define WAVELOWER_GROUP_BUILTINS(GROUP)                                        \
  WAVELOWER_FOLD(GROUP##_reduce)                                               \
  WAVELOWER_FOLD(GROUP##_inclusive_scan)                                       \
  WAVELOWER_FOLD(GROUP##_exclusive_scan)                                       \
  template <typename T>                                                        \
  WAVELOWER_BUILTIN T __wavelower_##GROUP##_broadcast(T, unsigned From);       \
  WAVELOWER_RESERVE(GROUP##_reserve_read)                                      \
  WAVELOWER_RESERVE(GROUP##_reserve_write)                                     \
  WAVELOWER_COMMIT(GROUP##_commit_read)                                        \
  WAVELOWER_COMMIT(GROUP##_commit_write)

WAVELOWER_GROUP_BUILTINS(block)
WAVELOWER_GROUP_BUILTINS(warp)
WAVELOWER_RESERVE(reserve_read)
WAVELOWER_RESERVE(reserve_write)
WAVELOWER_COMMIT(commit_read)
WAVELOWER_COMMIT(commit_write)

// These return 0 on success.
#define WAVELOWER_ACCESS(END, PACKET)                                          \
  WAVELOWER_BUILTIN int __wavelower_try_##END(pipe_memory, PACKET,             \
                                              unsigned Size, unsigned Align);  \
  WAVELOWER_BUILTIN int __wavelower_streaming_try_##END(                       \
      pipe_memory, PACKET, unsigned Size, unsigned Align);                     \
  WAVELOWER_BUILTIN int __wavelower_##END##_reserved(                          \
      pipe_memory, reservation_id, unsigned Index, PACKET, unsigned Size,      \
      unsigned Align);                                                         \
  WAVELOWER_BUILTIN int __wavelower_streaming_##END##_reserved(                \
      pipe_memory, reservation_id, unsigned Index, PACKET, unsigned Size,      \
      unsigned Align);
WAVELOWER_ACCESS(read, void *)
WAVELOWER_ACCESS(write, const void *)

WAVELOWER_BUILTIN bool __wavelower_is_valid_reservation(reservation_id);
WAVELOWER_BUILTIN unsigned __wavelower_pipe_size(pipe_memory);
WAVELOWER_BUILTIN unsigned __wavelower_pipe_capacity(pipe_memory);

/// Only a C-style cast changes an address space.
WAVELOWER_INLINE pipe_memory in_global_memory(void *Memory) {
  return (pipe_memory)Memory;
}

/// What the reservations of both ends have in common.
class reservation {
public:
  WAVELOWER_INLINE reservation(void *Memory, reservation_id Id)
      : Memory(Memory), Id(Id) {}

  /// Whether the pipe granted it.
  WAVELOWER_INLINE explicit operator bool() const {
    return __wavelower_is_valid_reservation(Id);
  }

protected:
  void *Memory;
  reservation_id Id;
};

/// \p Commit is for the threads that made the reservation.
template <typename T, typename Commit>
class streaming_reservation : public reservation {
public:
  using reservation::reservation;

  /// Hands the slots to the other end. Each thread that reserved them calls it
  /// once, after its last access. It does nothing if they were refused.
  WAVELOWER_INLINE void commit() const {
    Commit::call(in_global_memory(Memory), Id, sizeof(T), alignof(T));
  }
};

/// What both kinds of pipe have in common.
template <typename T> class pipe_base {
  static_assert(std::is_trivially_copyable_v<T>,
                "wavelower: a pipe's packets must be trivially copyable");
  static_assert(alignof(T) <= 128,
                "wavelower: a pipe aligns its packets to at most 128 bytes");

public:
  __attribute__((host, device, always_inline)) void *memory() const {
    return Memory;
  }

  /// The packets that it holds. Other threads may be changing that.
  WAVELOWER_INLINE unsigned size() const {
    return __wavelower_pipe_size(in_global_memory(Memory));
  }
  WAVELOWER_INLINE unsigned capacity() const {
    return __wavelower_pipe_capacity(in_global_memory(Memory));
  }

protected:
  pipe_base() = default;
  __attribute__((host, device)) explicit pipe_base(void *Memory)
      : Memory(Memory) {}

  void *Memory;
};

} // namespace detail

/// Consecutive packets that have been taken from a pipe.
template <typename T> class read_reservation : public detail::reservation {
public:
  using reservation::reservation;

  /// Copies the packet at \p Index, which is below the count that was reserved.
  /// Returns false, and does nothing, if the reservation was refused.
  WAVELOWER_INLINE bool read(unsigned Index, T &Packet) const {
    return detail::__wavelower_read_reserved(
               detail::in_global_memory(Memory), Id, Index,
               __builtin_addressof(Packet), sizeof(T), alignof(T)) == 0;
  }
};

/// Consecutive slots of a pipe, all of which are to be written.
template <typename T> class write_reservation : public detail::reservation {
public:
  using reservation::reservation;

  /// Fills the slot at \p Index, which is below the count that was reserved.
  /// Returns false, and does nothing, if the reservation was refused.
  WAVELOWER_INLINE bool write(unsigned Index, const T &Packet) const {
    return detail::__wavelower_write_reserved(
               detail::in_global_memory(Memory), Id, Index,
               __builtin_addressof(Packet), sizeof(T), alignof(T)) == 0;
  }
};

/// Like a read_reservation. Writers get the slots back when it is committed.
template <typename T, typename Commit = detail::commit_read>
class streaming_read_reservation
    : public detail::streaming_reservation<T, Commit> {
public:
  using detail::streaming_reservation<T, Commit>::streaming_reservation;

  WAVELOWER_INLINE bool read(unsigned Index, T &Packet) const {
    return detail::__wavelower_streaming_read_reserved(
               detail::in_global_memory(this->Memory), this->Id, Index,
               __builtin_addressof(Packet), sizeof(T), alignof(T)) == 0;
  }
};

/// Like a write_reservation. Readers get the packets when it is committed.
template <typename T, typename Commit = detail::commit_write>
class streaming_write_reservation
    : public detail::streaming_reservation<T, Commit> {
public:
  using detail::streaming_reservation<T, Commit>::streaming_reservation;

  WAVELOWER_INLINE bool write(unsigned Index, const T &Packet) const {
    return detail::__wavelower_streaming_write_reserved(
               detail::in_global_memory(this->Memory), this->Id, Index,
               __builtin_addressof(Packet), sizeof(T), alignof(T)) == 0;
  }
};

// Reserves COUNT packets of type T in the pipe at MEMORY.
#define WAVELOWER_RESERVATION(NAME, MEMORY, COUNT)                             \
  {MEMORY, detail::__wavelower_##NAME(detail::in_global_memory(MEMORY), COUNT, \
                                      sizeof(T), alignof(T))}

/// A queue of packets in global memory, passed to a kernel by value. While one
/// kernel writes to a pipe nothing may read from it, and the other way round.
template <typename T> class pipe : public detail::pipe_base<T> {
  using detail::pipe_base<T>::Memory;

public:
  pipe() = default;
  /// \p Memory is device memory that wavelower/pipe.h has sized and set up.
  __attribute__((host, device)) explicit pipe(void *Memory)
      : detail::pipe_base<T>(Memory) {}

  /// Returns false if the pipe is full.
  WAVELOWER_INLINE bool try_write(const T &Packet) const {
    return detail::__wavelower_try_write(detail::in_global_memory(Memory),
                                         __builtin_addressof(Packet), sizeof(T),
                                         alignof(T)) == 0;
  }
  /// Returns false, and leaves \p Packet as it is, if the pipe is empty.
  WAVELOWER_INLINE bool try_read(T &Packet) const {
    return detail::__wavelower_try_read(detail::in_global_memory(Memory),
                                        __builtin_addressof(Packet), sizeof(T),
                                        alignof(T)) == 0;
  }

  /// Reserves all of \p Count packets for this thread, or none.
  WAVELOWER_INLINE write_reservation<T> reserve_write(unsigned Count) const {
    return WAVELOWER_RESERVATION(reserve_write, Memory, Count);
  }
  WAVELOWER_INLINE read_reservation<T> reserve_read(unsigned Count) const {
    return WAVELOWER_RESERVATION(reserve_read, Memory, Count);
  }
};

/// A pipe that any threads may read and write at the same time. Its
/// reservations have to be committed. No pipe<T> may be using the same memory
/// meanwhile.
template <typename T> class streaming_pipe : public detail::pipe_base<T> {
  using detail::pipe_base<T>::Memory;

public:
  streaming_pipe() = default;
  __attribute__((host, device)) explicit streaming_pipe(void *Memory)
      : detail::pipe_base<T>(Memory) {}

  WAVELOWER_INLINE bool try_write(const T &Packet) const {
    return detail::__wavelower_streaming_try_write(
               detail::in_global_memory(Memory), __builtin_addressof(Packet),
               sizeof(T), alignof(T)) == 0;
  }
  WAVELOWER_INLINE bool try_read(T &Packet) const {
    return detail::__wavelower_streaming_try_read(
               detail::in_global_memory(Memory), __builtin_addressof(Packet),
               sizeof(T), alignof(T)) == 0;
  }

  WAVELOWER_INLINE streaming_write_reservation<T>
  reserve_write(unsigned Count) const {
    return WAVELOWER_RESERVATION(streaming_reserve_write, Memory, Count);
  }
  WAVELOWER_INLINE streaming_read_reservation<T>
  reserve_read(unsigned Count) const {
    return WAVELOWER_RESERVATION(streaming_reserve_read, Memory, Count);
  }
};

#define WAVELOWER_PUBLIC_FOLD(GROUP, NAME)                                     \
  template <typename T, typename Op>                                           \
  WAVELOWER_INLINE T NAME(T V, Op Combine) {                                   \
    if constexpr (detail::check_fold<T, Op>())                                 \
      return static_cast<T>(                                                   \
          detail::GROUP##_##NAME(detail::to_operand(V), Combine));             \
    else                                                                       \
      return V;                                                                \
  }

// Every thread of the group makes each of these calls, and gets a result.
// Threads are numbered with x running fastest, then y, then z.
#define WAVELOWER_COLLECTIVES(GROUP)                                           \
  /* T reduce(T, Op): the fold of all threads' values. */                      \
  WAVELOWER_PUBLIC_FOLD(GROUP, reduce)                                         \
  /* The fold of the values up to this thread's own. */                        \
  WAVELOWER_PUBLIC_FOLD(GROUP, inclusive_scan)                                 \
  /* The fold of those before it; the operator's identity in the first. */     \
  WAVELOWER_PUBLIC_FOLD(GROUP, exclusive_scan)                                 \
                                                                               \
  /* The value of thread From, on which all threads agree. */                  \
  template <typename T>                                                        \
  WAVELOWER_INLINE T broadcast(const T &V, unsigned From) {                    \
    return detail::move_words(                                                 \
        V, [From](auto Word) __attribute__((always_inline, nodebug)) {         \
          return detail::__wavelower_##GROUP##_broadcast(Word, From);          \
        });                                                                    \
  }                                                                            \
                                                                               \
  WAVELOWER_INLINE bool all(bool Vote) { return reduce(Vote, logical_and{}); } \
  WAVELOWER_INLINE bool any(bool Vote) { return reduce(Vote, logical_or{}); }  \
  WAVELOWER_INLINE unsigned count(bool Vote) {                                 \
    return reduce(static_cast<unsigned>(Vote), plus{});                        \
  }                                                                            \
                                                                               \
  /* One reservation for the group, whose threads agree on the arguments. */   \
  template <typename T>                                                        \
  WAVELOWER_INLINE write_reservation<T> reserve_write(pipe<T> Pipe,            \
                                                      unsigned Count) {        \
    return WAVELOWER_RESERVATION(GROUP##_reserve_write, Pipe.memory(), Count); \
  }                                                                            \
  template <typename T>                                                        \
  WAVELOWER_INLINE read_reservation<T> reserve_read(pipe<T> Pipe,              \
                                                    unsigned Count) {          \
    return WAVELOWER_RESERVATION(GROUP##_reserve_read, Pipe.memory(), Count);  \
  }                                                                            \
  /* All of the group's threads commit these. */                               \
  template <typename T>                                                        \
  WAVELOWER_INLINE                                                             \
      streaming_write_reservation<T, detail::GROUP##_commit_write>             \
      reserve_write(streaming_pipe<T> Pipe, unsigned Count) {                  \
    return WAVELOWER_RESERVATION(streaming_##GROUP##_reserve_write,            \
                                 Pipe.memory(), Count);                        \
  }                                                                            \
  template <typename T>                                                        \
  WAVELOWER_INLINE streaming_read_reservation<T, detail::GROUP##_commit_read>  \
  reserve_read(streaming_pipe<T> Pipe, unsigned Count) {                       \
    return WAVELOWER_RESERVATION(streaming_##GROUP##_reserve_read,             \
                                 Pipe.memory(), Count);                        \
  }

/// Among the threads of a block.
namespace block {
WAVELOWER_COLLECTIVES(block)
} // namespace block

/// Among the threads of a warp, which AMD calls a wave.
namespace warp {
WAVELOWER_COLLECTIVES(warp)
} // namespace warp

} // namespace wavelower
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

#undef WAVELOWER_BUILTIN
#undef WAVELOWER_INLINE
#undef WAVELOWER_FOLD_WITH
#undef WAVELOWER_FOLD
#undef WAVELOWER_RESERVE
#undef WAVELOWER_COMMIT
#undef WAVELOWER_ACCESS
#undef WAVELOWER_GROUP_BUILTINS
#undef WAVELOWER_RESERVATION
#undef WAVELOWER_PUBLIC_FOLD
#undef WAVELOWER_COLLECTIVES

#endif
