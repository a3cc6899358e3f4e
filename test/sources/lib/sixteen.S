#define SIXTEEN 16
.globl in_preprocessed_s
in_preprocessed_s:
  .functype in_preprocessed_s () -> (i32)
  i32.const SIXTEEN
  end_function
