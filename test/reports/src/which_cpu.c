int which_cpu(void) { return CPU_BITS; }
