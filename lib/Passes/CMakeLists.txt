wavelower_add_layer(Passes USES Lowering SPIRV SOURCES
  Adoption.cpp
  Linkage.cpp
  Options.cpp
  Passes.cpp
  Printers.cpp
  Registration.cpp)
