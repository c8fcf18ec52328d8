// What these tests need of OpenCL's library, so that they depend on neither a
// device library nor the lowering.
#define LID __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define GID (GROUP * __builtin_amdgcn_workgroup_size_x() + LID)

#define BARRIER()                                                              \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"),                      \
   __builtin_amdgcn_s_barrier(),                                               \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))

#define LOAD(P) __atomic_load_n(P, __ATOMIC_ACQUIRE)
#define STORE(P, V) __atomic_store_n(P, V, __ATOMIC_RELEASE)
#define ADD(P, V) __atomic_fetch_add(P, V, __ATOMIC_ACQ_REL)
