// Package capi is the one model of a module's typed functions. Package binding makes it from
// the headers and the hints, and every host follows it.
//
// Whatever needs C is done in the module, by generated glue. A host only places the arguments,
// calls one export, and reads the results. The glue and the host share a static area:
//
//	MessageOffset  a failure's text, or NULL
//	CodeOffset     a failure's code, as an i64
//	ValuesOffset   the results of a call, or the arguments and then the result of a callback
//	API.Scratch    room for the host to place short arguments, so that they need no malloc
package capi

import "slices"

// What the glue exports and imports.
const (
	Prefix         = "wasm_api_"
	AreaExport     = Prefix + "area"
	ReleaseExport  = Prefix + "release"
	ImportModule   = "rules_wasm_c"
	CallbackImport = "callback" // takes the index in API.Callbacks, and the closure's key
)

// The parts of the area.
const (
	MessageOffset = 0
	CodeOffset    = 8
	ValuesOffset  = 16
	ScratchSize   = 8 << 10
)

// What a wrapper returns, if not 0.
const (
	Failed  = 1 // the library has failed
	Refused = 2 // the library was not called, and only the message is set
)

// API is all that a header gives a host.
type API struct {
	Functions []*Function
	Callbacks []*Callback
	Handles   []*Handle
	Structs   []*Struct
	Enums     []*Enum
	Constants []Constant
	Scratch   uint32
	HasArea   bool
	Allocates bool // whether the module exports malloc and free for the host
}

// Kind is a scalar, or one of the kinds after them.
type Kind string

// The kinds of value.
const (
	Bool Kind = "bool"
	I8   Kind = "i8"
	U8   Kind = "u8"
	I16  Kind = "i16"
	U16  Kind = "u16"
	I32  Kind = "i32"
	U32  Kind = "u32"
	I64  Kind = "i64"
	U64  Kind = "u64"
	F32  Kind = "f32"
	F64  Kind = "f64"

	Text    Kind = "text"
	Array   Kind = "array"
	Opaque  Kind = "handle"
	Record  Kind = "struct"
	Closure Kind = "closure"
)

var scalarSizes = map[Kind]uint32{Bool: 1, I8: 1, U8: 1, I16: 2, U16: 2, I32: 4, U32: 4, I64: 8, U64: 8, F32: 4, F64: 8}

// IsScalar is true of the numbers and Bool.
func (k Kind) IsScalar() bool { return scalarSizes[k] > 0 }

// IsInteger is false of Bool.
func (k Kind) IsInteger() bool { return k.IsScalar() && (k[0] == 'i' || k[0] == 'u') }

// MaxLength is the longest that an integer of this kind can say a text or an array is.
func (k Kind) MaxLength() uint32 {
	bits := 8 * scalarSizes[k]
	if k[0] == 'i' {
		bits--
	}
	return uint32(uint64(1)<<min(bits, 32) - 1)
}

// Type is how a host sees a value.
type Type struct {
	Kind     Kind
	Name     string `json:",omitempty"` // of an enum, a handle or a struct
	Element  *Type  `json:",omitempty"`
	Count    uint32 `json:",omitempty"` // of an array that lies in a struct
	Nullable bool   `json:",omitempty"` // a struct behind a pointer, or a text whose NULL Go must tell from ""
	Callback int    `json:",omitempty"`
	Size     uint32 // in memory; that of a pointer, if one stands for the value
}

// Scalar returns the type of a number.
func Scalar(kind Kind) *Type { return &Type{Kind: kind, Size: scalarSizes[kind]} }

// Function is one typed call.
type Function struct {
	Name, Comment string
	Parameters    []*Parameter
	Results       []*Value
	// Export takes the Arguments. If it is Wrapped, it returns whether it has failed, and leaves the rest in the area.
	// Otherwise it is the C function itself, and returns the only result.
	Export    string
	Wrapped   bool
	Arguments []Argument
	Details   []*Value // integers that describe a failure
	NeverNull bool     // whether a result of NULL is a failure
	Releases  bool     // whether ReleaseExport must follow, once the results or the failure have been read
}

// Parameter is what a caller gives.
type Parameter struct {
	Name    string
	Type    *Type
	Written bool   `json:",omitempty"` // an array that is copied back
	Filled  uint32 `json:",omitempty"` // if it is not 0, the array is not copied in, and the number of elements to copy back is at this offset
	Sized   bool   `json:",omitempty"` // a text whose length is passed too, so that it may hold a NUL
	Kept    bool   `json:",omitempty"` // lives as long as the keeper, or with none as the instance
	Keeper  bool   `json:",omitempty"`
	Closes  bool   `json:",omitempty"`
}

// Argument is one of an export's.
type Argument struct {
	Parameter int
	Length    Kind `json:",omitempty"` // if it is set, the argument is the parameter's length, of this type
}

// Value goes from the module to the host.
type Value struct {
	Name     string
	Type     *Type
	Offset   uint32 // in the area, or in its struct
	Comment  string `json:",omitempty"`
	Sized    bool   `json:",omitempty"` // the length follows the pointer
	Borrowed bool   `json:",omitempty"` // a handle that the caller must not destroy
	Parent   *int   `json:",omitempty"` // the parameter with whose handle a borrowed one ends
	Keeper   bool   `json:",omitempty"`
	Written  bool   `json:",omitempty"` // a callback's array that is copied back
}

// Callback is one function pointer among the parameters. A closure is found by its callback and a key, which is never 0.
// If neither Slots nor ByHandle is set, the host picks a new key for each call, and the glue passes it as the context pointer.
type Callback struct {
	Name       string
	Parameters []*Value
	Result     *Type
	Slots      int  // the key is one of so many, each with a function of its own
	ByHandle   bool // the key is the address of the keeper
}

// Handle is the type of a pointer that a host does not look behind.
type Handle struct {
	Name, Comment string
	Destructor    string // a Function that takes only the handle
}

// Struct is copied field by field.
type Struct struct {
	Name, Comment string
	Size          uint32
	Fields        []*Value
}

// Enum names an integer type. Its members are Constants.
type Enum struct {
	Name, Comment string
	Kind          Kind
}

// Constant is a macro or a member of an enum.
type Constant struct {
	Name, Comment string
	Type          *Type
	Value         string // the text itself, or a finite number in decimal
}

// Function returns nil if there is none.
func (a *API) Function(name string) *Function {
	return find(a.Functions, func(f *Function) bool { return f.Name == name })
}

// Struct returns nil if there is none.
func (a *API) Struct(name string) *Struct {
	return find(a.Structs, func(s *Struct) bool { return s.Name == name })
}

// HandleIndex is the number by which hosts tell one type of handle from another.
func (a *API) HandleIndex(name string) int {
	return slices.IndexFunc(a.Handles, func(h *Handle) bool { return h.Name == name })
}

// Keeps reports whether any parameter outlives the call.
func (f *Function) Keeps() bool {
	return slices.ContainsFunc(f.Parameters, func(p *Parameter) bool { return p.Kept })
}

// With slices.IndexFunc here, the linker of Go 1.25.1 panics.
func find[T any](list []*T, fits func(*T) bool) *T {
	for _, item := range list {
		if fits(item) {
			return item
		}
	}
	return nil
}
