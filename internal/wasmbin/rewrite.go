package wasmbin

// Rewrite puts what edit returns in place of each instruction, and gives it that instruction's
// source line. Call EncodeFunctions when all are changed.
func (f *Function) Rewrite(edit func(in Instruction, encoded []byte) []byte) error {
	var moved moves
	code, start := make([]byte, 0, len(f.Code)), 0
	err := f.Walk(func(in Instruction) {
		code, start = append(code, edit(in, f.Code[start:in.End:in.End])...), in.End
		moved.note(in.End, len(code))
	})
	if err == nil {
		f.setCode(code, moved)
	}
	return err
}
