package gocode

import (
	"fmt"
	"go/ast"
	"go/token"
	"strings"
)

// rewriter copies the functions' text in order, and replaces parts of it.
//
// It writes expressions in place, and no calls of helpers. In a large function Go inlines next to nothing,
// and elsewhere each inlined call costs the compiler memory and may leave a no-op behind.
type rewriter struct {
	*source
	guarded bool
	state   string // gives a *module

	out    strings.Builder
	copied token.Pos
	charge int // of the present function
}

// rewrite gives the functions for a guarded or a checked memory; see host/translated.
// Each takes the handle m first, so that one table serves all instances.
func (s *source) rewrite(guarded bool) string {
	w := &rewriter{source: s, guarded: guarded, state: "m"}
	if guarded {
		w.state = "(*module)(unsafe.Add(m, start))"
	}
	w.out.WriteString("\nfunc setGlobals(m handle) {\n")
	for _, setting := range s.settings {
		w.copied = setting.Pos()
		w.walk(setting)
		w.insert(setting.End(), "\n")
	}
	w.out.WriteString("}\n")
	for index, body := range s.bodies {
		if body != nil {
			w.function(index, body)
		}
	}
	return w.out.String()
}

func (w *rewriter) replace(from, to token.Pos, text string) {
	w.out.Write(w.text[w.file.Offset(w.copied):w.file.Offset(max(from, w.copied))])
	w.out.WriteString(text)
	w.copied = max(to, w.copied)
}

func (w *rewriter) insert(at token.Pos, text string) { w.replace(at, at, text) }

func (w *rewriter) walk(node ast.Node) { ast.Inspect(node, w.visit) }

// first puts an item at the start of a list, just after its parenthesis.
func (w *rewriter) first(opening token.Pos, item string, others int) {
	if others > 0 {
		item += ", "
	}
	w.insert(opening+1, item)
}

func (w *rewriter) function(index int, d *ast.FuncDecl) {
	w.out.WriteString("\nfunc " + w.functions[index].GoName)
	w.copied, w.charge = d.Type.Params.Opening, w.charges[index]
	w.first(d.Type.Params.Opening, "m handle", len(d.Type.Params.List))
	if w.charge > 0 {
		w.insert(d.Body.Lbrace+1, fmt.Sprintf("\n\tif %[1]s.StackUsed += %[2]d; %[1]s.StackUsed > atomic.LoadInt32(&%[1]s.StackLimit) {\n\t\tpanic(translated.PastLimit)\n\t}", w.state, w.charge))
	}
	statements := d.Body.List
	// wasm2go checks at the start of every function that calls. The count does that for a recursion, and nothing else needs it.
	if len(statements) > 0 && isStopCheck(statements[0]) {
		w.replace(d.Body.Lbrace+1, statements[0].End(), "")
		statements = statements[1:]
	}
	for _, statement := range statements {
		w.walk(statement)
	}
	if w.charge > 0 && len(w.functions[index].Results) == 0 {
		w.insert(d.Body.Rbrace, "\n\t"+w.refund()+"\n")
	}
	w.insert(d.End(), "\n")
}

func (w *rewriter) refund() string { return fmt.Sprintf("%s.StackUsed -= %d", w.state, w.charge) }

// visit returns false if it has dealt with the node's children.
func (w *rewriter) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ReturnStmt:
		// What it returns has been computed, since wasm2go gives each call a statement of its own.
		if w.charge > 0 {
			w.insert(n.Pos(), w.refund()+"; ")
		}
	case *ast.IfStmt:
		if isStopCheck(n) {
			w.replace(n.Cond.Pos(), n.Body.End(), fmt.Sprintf("atomic.LoadInt32(&%s.StackLimit) == 0 { panic(translated.PastLimit) }", w.state))
			return false
		}
	case *ast.AssignStmt:
		return w.assignment(n)
	case *ast.CallExpr:
		return w.call(n)
	case *ast.IndexExpr:
		if w.guarded && isMemory(n.X) {
			w.access(n.Pos(), "byte", n.Index, n.End(), "")
			return false
		}
	case *ast.SelectorExpr:
		if name := member(n); name == "memory" {
			w.replace(n.Pos(), n.End(), w.state+".Memory")
		} else if name != "" {
			w.replace(n.Pos(), n.X.End(), w.state)
		}
		return false
	case *ast.Ident:
		if w.guarded && isMemory(n) {
			w.replace(n.Pos(), n.End(), w.state+".Memory")
		}
	}
	return true
}

func (w *rewriter) assignment(n *ast.AssignStmt) bool {
	switch {
	case w.guarded && isNamed(n.Lhs[0], "mem"):
		w.replace(n.Pos(), n.End(), "_ = m") // It may have a label.
	case w.guarded && setsGlobal(n):
		// Go does not know that an access may fault, and would leave out a store of the stack pointer that only the trap reads.
		w.walk(n.Lhs[0])
		w.walk(n.Rhs[0])
		w.insert(n.End(), "; runtime.KeepAlive(m)")
	default:
		return true
	}
	return false
}

// access puts a place in memory around an address, in place of all else from start to end.
func (w *rewriter) access(start token.Pos, kind string, address ast.Expr, end token.Pos, after string) {
	w.replace(start, address.Pos(), "*(*"+kind+")(unsafe.Add(m, ")
	w.walk(address)
	w.replace(address.End(), end, "))"+after)
}

func (w *rewriter) call(n *ast.CallExpr) bool {
	name, arguments := "", n.Args
	if helper, ok := n.Fun.(*ast.Ident); ok {
		name = helper.Name
	}
	loaded, loads := numbered(name, "load")
	stored, stores := numbered(name, "store")
	index, direct := w.functionIndex(n.Fun)
	pointer, indirect := n.Fun.(*ast.TypeAssertExpr)
	switch {
	case w.guarded && loads && len(arguments) == 2:
		w.access(n.Pos(), fmt.Sprint("uint", loaded), arguments[1], n.End(), "")
		return false
	case w.guarded && stores && len(arguments) == 3:
		w.access(n.Pos(), fmt.Sprint("uint", stored), arguments[1], arguments[2].Pos(), " = ")
		w.walk(arguments[2])
		w.replace(arguments[2].End(), n.End(), "")
		return false
	case name == "memory_grow" && len(arguments) == 3:
		w.replace(n.Pos(), arguments[1].Pos(), w.state+".Grow(")
		arguments = arguments[1:]
	case direct:
		w.replace(n.Pos(), n.Lparen, w.functions[index].GoName)
		w.first(n.Lparen, "m", len(arguments))
	case indirect && w.throughTable(pointer):
		w.first(n.Lparen, "m", len(arguments))
	default:
		return true
	}
	for _, argument := range arguments {
		w.walk(argument)
	}
	return false
}

// throughTable rewrites m.t0[SLOT].(func(...)). A slot past the end gives the last, which is nil.
func (w *rewriter) throughTable(pointer *ast.TypeAssertExpr) bool {
	slot, isSlot := pointer.X.(*ast.IndexExpr)
	signature, isFunction := pointer.Type.(*ast.FuncType)
	if !isSlot || !isFunction {
		return false
	}
	w.replace(slot.Pos(), slot.Index.Pos(), "table[min(")
	w.walk(slot.Index)
	w.insert(slot.Index.End(), ", uint(len(table)-1))")
	w.first(signature.Params.Opening, "handle", len(signature.Params.List))
	return true
}
