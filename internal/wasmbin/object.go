package wasmbin

import "slices"

// ForwardingObject encodes an input for wasm-ld that defines a function as a call of the import env.NAME.
func ForwardingObject(name string, signature Signature) []byte {
	const (
		symbolTable      = 8
		hidden           = 0x04
		undefined, named = 0x10, 0x40
		codeSection      = 3 // its place among the sections
	)
	text := func(s string) []byte { return appendSized(nil, []byte(s)) }

	body := []byte{0} // no locals
	for param := range signature.Params {
		body = append(body, encodeOp(opLocalGet, uint32(param))...)
	}
	// The linker writes the callee's index over these five bytes.
	callee := []byte{0x80, 0x80, 0x80, 0x80, 0}
	code := appendSized([]byte{1}, slices.Concat(body, encodeOp(OpCall), callee, encodeOp(OpEnd)))
	symbols := slices.Concat([]byte{2},
		[]byte{byte(KindFunction), undefined | named, 0}, text("env."+name),
		[]byte{byte(KindFunction), hidden, 1}, text(name))

	object := Module{Sections: []Section{
		{ID: sectionType, Data: append([]byte{1}, signature.encode()...)},
		{ID: sectionImport, Data: slices.Concat([]byte{1}, text("env"), text(name), []byte{byte(KindFunction), 0})},
		{ID: sectionFunction, Data: []byte{1, 0}},
		{ID: sectionCode, Data: code},
		{ID: sectionCustom, Name: "linking", Data: appendSized([]byte{2, symbolTable}, symbols)},
		// One relocation, of a function's index, to the first symbol.
		{ID: sectionCustom, Name: "reloc.CODE", Data: append(appendU32([]byte{codeSection, 1, 0}, uint32(len(code)-len(callee)-1)), 0)},
	}}
	return object.Bytes()
}
