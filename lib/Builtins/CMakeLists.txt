wavelower_add_layer(Builtins USES Support SOURCES
  AMD2014.cpp
  Arguments.cpp
  Builtin.cpp
  Demangle.cpp
  DeviceHeader.cpp
  Intel.cpp
  OCKL.cpp
  OpenCL.cpp
  Recognizer.cpp
  SPIRV.cpp
  Table.cpp)
# Its `using namespace` would make LLVM's names ambiguous in the files after it.
set_source_files_properties(Demangle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
