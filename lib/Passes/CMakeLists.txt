wavelower_add_layer(Passes USES Lowering Idioms SPIRV SOURCES
  Adoption.cpp
  GroupSize.cpp
  IdiomsPass.cpp
  LibraryCalls.cpp
  Linkage.cpp
  Options.cpp
  Passes.cpp
  Printers.cpp
  Registration.cpp
  SubGroupSizes.cpp)
