; IR can name a chip that does not exist, or a wave size that the chip lacks.

; RUN: %for_gfx90a %s | %all_errors 2>&1 | FileCheck %s

; CHECK: in 'unknown': cannot lower get_max_sub_group_size: 'gfx9999' is not an AMDGPU chip
define i32 @unknown() "target-cpu"="gfx9999" {
  %r = call i32 @_Z22get_max_sub_group_sizev()
  ret i32 %r
}

; CHECK: in 'both_sizes': cannot lower get_max_sub_group_size: {{.*}}wave size
define i32 @both_sizes() "target-cpu"="gfx1100" "target-features"="+wavefrontsize32,+wavefrontsize64" {
  %r = call i32 @_Z22get_max_sub_group_sizev()
  ret i32 %r
}

; CHECK: in 'narrow_gfx9': cannot lower get_max_sub_group_size: {{.*}}wave size
define i32 @narrow_gfx9() "target-cpu"="gfx90a" "target-features"="+wavefrontsize32" {
  %r = call i32 @_Z22get_max_sub_group_sizev()
  ret i32 %r
}

declare i32 @_Z22get_max_sub_group_sizev()
