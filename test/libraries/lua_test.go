package libraries

import (
	"context"
	"strings"
	"testing"

	"rules_wasm_c/test/libraries/lua"
)

// startLua gives a state that has the function shout(text, times).
func startLua(t *testing.T) (*lua.Instance, *lua.LuaState) {
	i := must(lua.New(ctx))
	watchHeap(t, i.Raw().ArenaLiveBytes, i.Close)
	state := must(i.LuaLNewstate(ctx))
	t.Cleanup(func() { check(state.Close()) })
	check(i.LuaLOpenlibs(ctx, state))
	check(i.LuaRegister(ctx, state, "shout", func(ctx context.Context, caller *lua.LuaState) (int32, error) {
		// A wrong argument is a Lua error, which goes on unwinding when it is returned.
		text, err := i.LuaLChecklstring(ctx, caller, 1)
		if err != nil {
			return 0, err
		}
		times, err := i.LuaLCheckinteger(ctx, caller, 2)
		if err != nil {
			return 0, err
		}
		return 1, i.LuaPushlstring(ctx, caller, strings.Repeat(strings.ToUpper(text), int(times)))
	}))
	return i, state
}

func evaluate(i *lua.Instance, state *lua.LuaState, script string) (string, error) {
	defer i.LuaPop(ctx, state, 1)
	if err := i.LuaLLoadstring(ctx, state, script); err != nil {
		return "", err
	}
	if err := i.LuaPcall(ctx, state, 0, 1, 0); err != nil {
		return "", err
	}
	return i.LuaTolstring(ctx, state, -1)
}

func TestLuaCallsAClosure(t *testing.T) {
	i, state := startLua(t)
	equal(t, must(evaluate(i, state, `return shout("a\0b", 2)`)), "A\x00BA\x00B")
	equal(t, must(evaluate(i, state, `return #shout("ab", 100000)`)), "200000")
	equal(t, must(evaluate(i, state, `return coroutine.wrap(function() coroutine.yield(shout("co", 1)) end)()`)), "CO")
}

func TestLuaReportsErrorsAndGoesOn(t *testing.T) {
	i, state := startLua(t)
	reports(t, failure(evaluate(i, state, "return +")), "unexpected symbol near '+'")
	reports(t, failure(evaluate(i, state, "error('stop', 0)")), "lua_pcall: stop (code 2)")
	reports(t, failure(evaluate(i, state, `shout(("x"):rep(99999), {})`)), "bad argument #2 to 'shout' (number expected, got table)")
	equal(t, must(evaluate(i, state, `local n = 0 for i = 1, 5000 do n = n + (pcall(shout) and 0 or 1) end return n`)), "5000")
	equal(t, must(i.LuaGettop(ctx, state)), 0)
}

func TestLuaTakesAndGivesATable(t *testing.T) {
	i, state := startLua(t)
	check(i.LuaCreatetable(ctx, state, 0, 0))
	check(i.LuaPushinteger(ctx, state, 1<<60))
	check(i.LuaSetfield(ctx, state, -2, "big"))
	check(i.LuaSetglobal(ctx, state, "t"))
	must(evaluate(i, state, "t.big = t.big + 1"))
	equal(t, must(i.LuaGetglobal(ctx, state, "t")), lua.LUA_TTABLE)
	equal(t, must(i.LuaGetfield(ctx, state, -1, "big")), lua.LUA_TNUMBER)
	number, isNumber, err := i.LuaTointegerx(ctx, state, -1)
	equal(t, []any{number, isNumber, err}, []any{int64(1<<60 + 1), int32(1), nil})
}
