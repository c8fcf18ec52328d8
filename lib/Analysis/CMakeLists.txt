wavelower_add_layer(Analysis USES Builtins Target SOURCES
  BuiltinFunctions.cpp
  Exemptions.cpp
  GroupUniformity.cpp
  Joins.cpp
  KernelFacts.cpp
  LocalMemory.cpp
  ScratchPlan.cpp
  Uniformity.cpp)
