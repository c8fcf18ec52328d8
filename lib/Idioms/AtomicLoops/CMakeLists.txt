target_sources(WaveLowerIdioms PRIVATE
  Rewrite.cpp)
