package header

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
)

const probePrefix = capi.Prefix + "probe_"

// The types of wasm32, as clang spells them.
var builtins = map[string]capi.Kind{
	"_Bool": capi.Bool, "char": capi.I8, "signed char": capi.I8, "unsigned char": capi.U8, "short": capi.I16, "unsigned short": capi.U16,
	"int": capi.I32, "unsigned int": capi.U32, "long": capi.I32, "unsigned long": capi.U32, "long long": capi.I64, "unsigned long long": capi.U64,
	"float": capi.F32, "double": capi.F64,
}

func fieldProbe(record, field int) string { return fmt.Sprintf("%s%d_%d", probePrefix, record, field) }

// probes declares a typedef for the type of each function and field.
func (u *unit) probes() string {
	var source strings.Builder
	for _, n := range u.root.children("FunctionDecl") {
		if !n.IsImplicit {
			fmt.Fprintf(&source, "#undef %[2]s\ntypedef __typeof__(%[2]s) %[1]s%[2]s;\n", probePrefix, n.Name)
		}
	}
	for r, record := range u.recordList {
		for f, field := range record.Fields {
			fmt.Fprintf(&source, "#undef %[2]s\ntypedef __typeof__(((%[1]s*)0)->%[2]s) %[3]s;\n", record.spelling, field.Name, fieldProbe(r, f))
		}
	}
	return source.String()
}

// declarations takes the lines of -ast-list.
func (u *unit) declarations(listing []string) *Declarations {
	probed := map[string]*Type{}
	for _, n := range u.root.children("TypedefDecl") {
		if strings.HasPrefix(n.Name, probePrefix) {
			probed[n.Name] = u.aliased(n)
		}
	}
	for r, record := range u.recordList {
		for f, field := range record.Fields {
			field.Type = probed[fieldProbe(r, f)]
		}
	}
	names := u.parameterNames(listing)
	declared, seen := &Declarations{}, map[string]*Function{}
	for _, n := range u.root.children("FunctionDecl") {
		if n.IsImplicit || probed[probePrefix+n.Name] == nil {
			continue
		}
		function := seen[n.Name]
		if function == nil {
			function = &Function{Name: n.Name, File: n.Loc.File, Static: n.StorageClass == "static", Type: probed[probePrefix+n.Name]}
			seen[n.Name], declared.Functions = function, append(declared.Functions, function)
		}
		function.Comment = cmp.Or(function.Comment, u.comment(n))
		for i, parameter := range n.children("ParmVarDecl") {
			if i < len(function.Type.Parameters) {
				function.Type.Parameters[i].Name = cmp.Or(function.Type.Parameters[i].Name, parameter.Name)
			}
		}
		names.nameCallbacks(function)
	}
	for _, n := range u.root.Inner {
		isDefinition := len(n.children("CompoundStmt")) > 0 && !n.Inline || n.Kind == "VarDecl" && (n.Init != "" || n.StorageClass == "")
		if isDefinition && n.StorageClass != "static" && (seen[n.Name] == nil || !seen[n.Name].Static) {
			declared.Symbols = append(declared.Symbols, n.Name)
		}
	}
	declared.Enums = slices.SortedFunc(maps.Values(u.enums), func(a, b *Enum) int { return strings.Compare(a.sortKey(), b.sortKey()) })
	return declared
}

func (e *Enum) sortKey() string {
	if len(e.Members) == 0 {
		return e.Name
	}
	return e.Name + " " + e.Members[0].Name
}

func (u *unit) aliased(typedef *node) *Type {
	if len(typedef.Inner) == 0 {
		return &Type{}
	}
	return u.typeOf(typedef.Inner[0])
}

func (u *unit) typeOf(n *node) *Type {
	t := &Type{}
	parts := slices.DeleteFunc(slices.Clone(n.Inner), func(part *node) bool { return !strings.HasSuffix(part.Kind, "Type") })
	switch n.Kind {
	case "BuiltinType":
		name := strings.Replace(n.Type.QualType, "bool", "_Bool", 1)
		if t.Scalar, t.Char = builtins[name], name == "char"; t.Scalar != "" {
			t.Kind = Number
		} else if name == "void" {
			t.Kind = Void
		}
	case "EnumType":
		if t.Enum = u.enums[u.first[n.Decl.ID]]; t.Enum != nil {
			t.Kind = Number
		}
	case "RecordType":
		// A struct that a parameter list names for the first time has no declaration of its own.
		t.Kind, t.Record = Structure, cmp.Or(u.records[u.first[n.Decl.ID]], &Record{})
	case "PointerType":
		t.Kind, t.Element = Pointer, u.typeOf(parts[0])
	case "ConstantArrayType", "IncompleteArrayType", "VariableArrayType":
		t.Kind, t.Element, t.Count = Array, u.typeOf(parts[0]), n.Size
	case "DecayedType":
		written := u.typeOf(parts[0])
		t = u.typeOf(parts[1])
		t.Count, t.Aliases = written.Count, written.Aliases
	case "FunctionProtoType", "FunctionNoProtoType":
		t.Kind, t.Result, t.Variadic = Prototype, u.typeOf(parts[0]), n.Variadic
		for _, part := range parts[1:] {
			t.Parameters = append(t.Parameters, &Member{Type: u.typeOf(part)})
		}
	case "ComplexType", "VectorType", "ExtVectorType", "AtomicType", "BlockPointerType":
	default:
		// The rest are other ways to write their last part.
		if len(parts) > 0 {
			t = u.typeOf(parts[len(parts)-1])
		}
		t.Const = t.Const || slices.Contains(strings.Fields(n.Qualifiers), "const")
		if n.Kind == "TypedefType" {
			t.Aliases = append([]string{n.Type.QualType}, t.Aliases...)
		} else if n.Kind == "TypeOfExprType" {
			return t
		}
	}
	t.Spelling = n.Type.QualType
	return t
}

// Is reports whether the type is written by a typedef of one of these names.
func (t *Type) Is(aliases ...string) bool {
	return slices.ContainsFunc(t.Aliases, func(alias string) bool { return slices.Contains(aliases, alias) })
}

// Number is the kind of a number, which for an enum is known only once all has been read.
func (t *Type) Number() capi.Kind {
	if t.Enum != nil {
		return t.Enum.Kind
	}
	return t.Scalar
}
