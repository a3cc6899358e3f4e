package main

import (
	"rules_wasm_c/test/libraries/lua"
	"rules_wasm_c/test/libraries/sqlite"
	"rules_wasm_c/tools/bench/libraries/work"
)

type luaState struct {
	*lua.Instance
	state *lua.LuaState
}

func openLua() work.Lua {
	i := only(lua.New(ctx))
	state := work.Must(i.LuaLNewstate(ctx))
	work.Check(i.LuaLOpenlibs(ctx, state))
	return luaState{i, state}
}

func (l luaState) Run(script string) int64 {
	work.Check(l.LuaLLoadstring(ctx, l.state, script))
	return l.finish(0)
}

func (l luaState) Call(function, argument string) int64 {
	work.Must(l.LuaGetglobal(ctx, l.state, function))
	work.Check(l.LuaPushlstring(ctx, l.state, argument))
	return l.finish(1)
}

func (l luaState) finish(arguments int32) int64 {
	work.Check(l.LuaPcall(ctx, l.state, arguments, 1, 0))
	result, _, err := l.LuaTointegerx(ctx, l.state, -1)
	work.Check(l.LuaPop(ctx, l.state, 1))
	return work.Must(result, err)
}

type database struct {
	*sqlite.Instance
	connection *sqlite.Sqlite3
}

func openSQLite() work.Database {
	i := only(sqlite.New(ctx))
	return database{i, work.Must(i.Sqlite3Open(ctx, ":memory:"))}
}

func (d database) Execute(statements string) {
	work.Check(d.Sqlite3Exec(ctx, d.connection, statements))
}

func (d database) Number(query string) int64 {
	prepared := work.Must(d.Sqlite3PrepareV2(ctx, d.connection, query))
	defer prepared.Close()
	work.Must(d.Sqlite3Step(ctx, prepared))
	return work.Must(d.Sqlite3ColumnInt64(ctx, prepared, 0))
}

func (d database) Writer(statement string) func(int64, string) {
	prepared := work.Must(d.Sqlite3PrepareV2(ctx, d.connection, statement))
	return func(id int64, text string) {
		work.Check(d.Sqlite3BindInt64(ctx, prepared, 1, id))
		work.Check(d.Sqlite3BindText(ctx, prepared, 2, text))
		work.Must(d.Sqlite3Step(ctx, prepared))
		work.Check(d.Sqlite3Reset(ctx, prepared))
	}
}

func (d database) Reader(query string) func(int64) string {
	prepared := work.Must(d.Sqlite3PrepareV2(ctx, d.connection, query))
	return func(id int64) string {
		work.Check(d.Sqlite3BindInt64(ctx, prepared, 1, id))
		work.Must(d.Sqlite3Step(ctx, prepared))
		text := work.Must(d.Sqlite3ColumnText(ctx, prepared, 0))
		work.Check(d.Sqlite3Reset(ctx, prepared))
		return text
	}
}
