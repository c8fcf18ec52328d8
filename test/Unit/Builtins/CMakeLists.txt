wavelower_add_unittest(Builtins DemangleTest.cpp TableTest.cpp)
