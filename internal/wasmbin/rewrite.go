package wasmbin

// Rewrite puts what edit returns in place of each instruction. Call EncodeFunctions when all are changed.
func (f *Function) Rewrite(edit func(in Instruction, encoded []byte) []byte) error {
	code, start := make([]byte, 0, len(f.Code)), 0
	err := f.Walk(func(in Instruction) {
		code, start = append(code, edit(in, f.Code[start:in.End:in.End])...), in.End
	})
	if err == nil {
		f.Code = code
	}
	return err
}
