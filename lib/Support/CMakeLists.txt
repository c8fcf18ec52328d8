wavelower_add_layer(Support SOURCES
  Bits.cpp
  CallGraph.cpp
  Combiner.cpp
  Compat.cpp
  ControlFlow.cpp
  DeadCode.cpp
  Diagnostics.cpp
  Mangling.cpp
  SubGroupSize.cpp)
