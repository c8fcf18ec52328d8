wavelower_add_layer(SPIRV USES Builtins Target SOURCES
  AddressSpaces.cpp
  BuiltInVariables.cpp
  Retarget.cpp)
