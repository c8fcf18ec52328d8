// SPIR-V's operations as SYCL declares them: templates, with enumerations in a
// namespace, so that their mangled names are full of substitutions.
namespace __spv {
struct Scope {
  enum Flag : uint { CrossDevice, Device, Workgroup, Subgroup, Invocation };
};
struct MemorySemanticsMask {
  enum Flag : uint {
    Relaxed = 0,
    Acquire = 2,
    Release = 4,
    AcquireRelease = 8,
    SequentiallyConsistent = 16,
    WorkgroupMemory = 0x100,
    CrossWorkgroupMemory = 0x200
  };
};
enum class GroupOperation : uint { Reduce, Inclusive, Exclusive, Clustered };
} // namespace __spv
using Scope = __spv::Scope::Flag;
using Semantics = __spv::MemorySemanticsMask::Flag;
using Fold = __spv::GroupOperation;

template <class T> T __spirv_AtomicIAdd(global T *, Scope, Semantics, T);
template <class T> T __spirv_AtomicLoad(const T *, Scope, Semantics);
template <class T>
T __spirv_AtomicCompareExchangeWeak(T *, Scope, Semantics, Semantics, T, T);
bool __spirv_AtomicFlagTestAndSet(global int *, Scope, Semantics);
void __spirv_AtomicFlagClear(global int *, Scope, Semantics);
void __spirv_MemoryBarrier(Scope, uint);
void __spirv_ControlBarrier(Scope, Scope, uint);
void __spirv_GroupWaitEvents(Scope, uint, event_t *);

template <class T> T __spirv_GroupIAdd(Scope, Fold, T);
template <class T> T __spirv_GroupNonUniformIAdd(Scope, Fold, T);
template <class T> T __spirv_GroupNonUniformIAdd(Scope, Fold, T, uint);
template <class T> T __spirv_GroupNonUniformRotateKHR(Scope, T, int);
template <class T> T __spirv_GroupNonUniformRotateKHR(Scope, T, int, uint);
