constexpr int kTwo = 2;
