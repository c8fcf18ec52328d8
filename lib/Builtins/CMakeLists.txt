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
