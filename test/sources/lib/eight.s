.globl in_s
in_s:
  .functype in_s () -> (i32)
  i32.const 8
  i32x4.splat
  i32x4.extract_lane 0
  end_function
