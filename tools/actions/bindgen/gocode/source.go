package gocode

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
)

// source is the output of wasm2go, taken apart. The rest of it is scaffolding that host/translated replaces.
type source struct {
	text      []byte
	file      *token.File
	functions []function
	bodies    []*ast.FuncDecl // by function; nil for an import
	fields    []string        // that declare the globals
	settings  []ast.Stmt      // that give the globals their first values
	helpers   string
	charges   []int // by function; see stackCharges
}

func readSource(text []byte, functions []function) (*source, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return nil, err
	}
	s := &source{text: text, file: files.File(file.Pos()), functions: functions, bodies: make([]*ast.FuncDecl, len(functions)), charges: make([]int, len(functions))}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			s.addFunction(d)
		case *ast.GenDecl:
			s.addOther(d)
		}
	}
	for index, body := range s.bodies {
		if body == nil && !functions[index].imported {
			return nil, fmt.Errorf("it lacks function %d", index)
		}
	}
	return s, nil
}

func (s *source) addFunction(d *ast.FuncDecl) {
	switch index, translated := s.functionIndex(d.Name); {
	case d.Body == nil:
	case translated && !s.functions[index].imported:
		s.bodies[index] = d
	case d.Name.Name == "New":
		for _, statement := range d.Body.List {
			if setsGlobal(statement) {
				s.settings = append(s.settings, statement)
			}
		}
	case d.Recv == nil && !translated && !d.Name.IsExported():
		s.helpers += "\n"
		if d.Doc != nil {
			s.helpers += s.textOf(d.Doc) + "\n"
		}
		s.helpers += s.textOf(d) + "\n"
	}
}

func (s *source) addOther(d *ast.GenDecl) {
	if d.Tok == token.CONST && d.Lparen.IsValid() || d.Tok == token.VAR {
		s.helpers += "\n" + s.textOf(d) + "\n"
	} else if d.Tok == token.TYPE {
		ast.Inspect(d, func(node ast.Node) bool {
			if field, ok := node.(*ast.Field); ok && len(field.Names) == 1 && isGlobal(field.Names[0].Name) {
				s.fields = append(s.fields, field.Names[0].Name+" "+s.textOf(field.Type))
			}
			return true
		})
	}
}

func (s *source) textOf(node ast.Node) string {
	return string(s.text[s.file.Offset(node.Pos()):s.file.Offset(node.End())])
}

// frames gives a high estimate of each function's frame in Go: as if no two values shared a slot, and each store
// had two. Only a build for a debugger or for the race detector comes near it.
func (s *source) frames() []int {
	const anyFrame, slot = 128, 8
	frames := make([]int, len(s.bodies))
	for index, body := range s.bodies {
		variables, arguments := len(s.functions[index].Params), 0
		if body != nil {
			ast.Inspect(body.Body, func(node ast.Node) bool {
				switch n := node.(type) {
				case *ast.ValueSpec:
					variables += len(n.Names)
				case *ast.AssignStmt:
					if n.Tok == token.DEFINE {
						variables += len(n.Lhs)
					} else if _, stores := n.Lhs[0].(*ast.IndexExpr); stores {
						variables += 2
					}
				case *ast.ExprStmt:
					variables += 2
				case *ast.CallExpr:
					arguments = max(arguments, len(n.Args))
				}
				return true
			})
		}
		frames[index] = anyFrame + slot*(variables+arguments)
	}
	return frames
}

// functionIndex reads fnINDEX and m.fnINDEX.
func (s *source) functionIndex(name ast.Expr) (int, bool) {
	text := member(name)
	if plain, ok := name.(*ast.Ident); ok {
		text = plain.Name
	}
	index, ok := numbered(text, "fn")
	return index, ok && index < len(s.functions)
}

func numbered(name, prefix string) (int, bool) {
	digits, ok := strings.CutPrefix(name, prefix)
	if !ok {
		return 0, false
	}
	number, err := strconv.ParseUint(digits, 10, 31)
	return int(number), err == nil
}

// member gives the NAME of m.NAME, or "".
func member(expression ast.Expr) string {
	if selector, ok := expression.(*ast.SelectorExpr); ok && isNamed(selector.X, "m") {
		return selector.Sel.Name
	}
	return ""
}

func isNamed(expression ast.Expr, name string) bool {
	identifier, ok := expression.(*ast.Ident)
	return ok && identifier.Name == name
}

func isGlobal(name string) bool {
	_, ok := numbered(name, "g")
	return ok
}

func setsGlobal(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	return ok && isGlobal(member(assignment.Lhs[0]))
}

// isMemory knows wasm2go's field, and the local copy of it.
func isMemory(expression ast.Expr) bool {
	return member(expression) == "memory" || isNamed(expression, "mem")
}

// isStopCheck knows `if m.interrupt.Load() { ... }`.
func isStopCheck(statement ast.Stmt) bool {
	if check, ok := statement.(*ast.IfStmt); ok {
		if call, ok := check.Cond.(*ast.CallExpr); ok {
			load, ok := call.Fun.(*ast.SelectorExpr)
			return ok && member(load.X) == "interrupt"
		}
	}
	return false
}
