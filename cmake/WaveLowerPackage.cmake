# The installed plugins and library, find_package's files, and CPack's packages.

include(CMakePackageConfigHelpers)

install(TARGETS WaveLower DESTINATION lib)
if(TARGET WaveLowerMLIR)
  install(TARGETS WaveLowerMLIR DESTINATION lib)
endif()

set(package_dir lib/cmake/WaveLower)
install(TARGETS WaveLowerCore WaveLowerLibrary EXPORT WaveLowerExports
        ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(EXPORT WaveLowerExports NAMESPACE WaveLower:: DESTINATION ${package_dir})
configure_package_config_file(cmake/WaveLowerConfig.cmake.in WaveLowerConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(WaveLowerConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/WaveLowerConfig.cmake
              ${PROJECT_BINARY_DIR}/WaveLowerConfigVersion.cmake
        DESTINATION ${package_dir})

install(DIRECTORY include/wavelower DESTINATION include FILES_MATCHING PATTERN "*.h"
        PATTERN "*.hpp")
install(DIRECTORY examples DESTINATION share/wavelower)
install(DIRECTORY docs/ DESTINATION share/doc/wavelower)
install(FILES LICENSE.txt DESTINATION share/doc/wavelower)

set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME wavelower-${llvm})
set(CPACK_PACKAGE_VENDOR "The WaveLower project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE.txt)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A pass plugin for LLVM ${llvm}, its compiler driver and its library.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${llvm}, lld-${llvm}, llvm-${llvm}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libclc-${llvm}, python3-yaml")
if(TARGET wavelower-opencl)
  # The loader that comes with CUDA has no layers.
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ocl-icd-libopencl1 (>= 2.3.0)")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${llvm}-dev, llvm-spirv-15")
# The packages for different LLVM versions hold the same paths.
set(CPACK_DEBIAN_PACKAGE_PROVIDES wavelower)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS wavelower)
include(CPack)
