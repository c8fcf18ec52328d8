target_sources(WaveLowerIdioms PRIVATE
  Attempts.cpp
  DryRun.cpp
  Formula.cpp
  Proof.cpp
  Replacement.cpp
  Rewrite.cpp)
