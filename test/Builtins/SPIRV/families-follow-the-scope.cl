// One symbol serves the work-group and the sub-group, so only= and skip= go by
// each call's scope. A library's body stays for the calls that are skipped.

// DEFINE: %{lower} = %wavecl -fplugin=%plugin -mcpu=gfx90a -O0 -S -emit-llvm %s -o - -mllvm
// DEFINE: %{check} = FileCheck %s --implicit-check-not='call {{.*}}GroupIAdd' --check-prefix
// RUN: %{lower} -wave-lower-skip=sub-group | %{check}=WAVE
// RUN: %{lower} -wave-lower-only=work-group | %{check}=WAVE
// RUN: %{lower} -wave-lower-only=sub-group | %{check}=GROUP
// RUN: %{lower} -wave-lower-skip=work-group -DLIBRARY | %{check}=LIBRARY
// WAVE: call {{.*}}GroupIAddiii(i32 noundef 3,
// GROUP: call {{.*}}GroupIAddiii(i32 noundef 2,
// LIBRARY: call {{.*}}@wavelower.library.{{.*}}GroupIAddiii(i32 noundef 2,
// LIBRARY: define internal {{.*}}@wavelower.library.

#ifdef LIBRARY
__attribute__((overloadable, weak)) int __spirv_GroupIAdd(int scope, int kind, int x) { return x; }
#else
__attribute__((overloadable)) int __spirv_GroupIAdd(int, int, int);
#endif

kernel void k(global int *p) {
  p[0] = __spirv_GroupIAdd(/*Workgroup*/ 2, 0, p[0]);
  p[1] = __spirv_GroupIAdd(/*Subgroup*/ 3, 0, p[1]);
}
