package main

import (
	"context"
	"database/sql"

	"github.com/ncruces/go-sqlite3"
	_ "modernc.org/sqlite"

	"rules_wasm_c/tools/bench/libraries/work"
)

var ctx = context.Background()

// modernc is a driver for database/sql, and has no other interface.
type modernc struct{ *sql.Conn }

func openModernc() work.Database {
	return modernc{work.Must(work.Must(sql.Open("sqlite", ":memory:?_pragma=temp_store(memory)")).Conn(ctx))}
}

func (d modernc) Execute(statements string) { work.Must(d.ExecContext(ctx, statements)) }

func (d modernc) Number(query string) (number int64) {
	work.Check(d.QueryRowContext(ctx, query).Scan(&number))
	return number
}

func (d modernc) Writer(statement string) func(int64, string) {
	prepared := work.Must(d.PrepareContext(ctx, statement))
	return func(id int64, text string) { work.Must(prepared.Exec(id, text)) }
}

func (d modernc) Reader(query string) func(int64) string {
	prepared := work.Must(d.PrepareContext(ctx, query))
	return func(id int64) (text string) {
		work.Check(prepared.QueryRow(id).Scan(&text))
		return text
	}
}

type ncruces struct{ *sqlite3.Conn }

func openNcruces() work.Database {
	connection := work.Must(sqlite3.OpenContext(sqlite3.WithMaxMemory(ctx, 1<<30), ":memory:"))
	work.Check(connection.Exec("PRAGMA temp_store = memory"))
	return ncruces{connection}
}

func (d ncruces) prepare(statement string) *sqlite3.Stmt {
	prepared, _, err := d.Prepare(statement)
	return work.Must(prepared, err)
}

func (d ncruces) Execute(statements string) { work.Check(d.Exec(statements)) }

func (d ncruces) Number(query string) int64 {
	prepared := d.prepare(query)
	defer prepared.Close()
	prepared.Step()
	return work.Must(prepared.ColumnInt64(0), prepared.Err())
}

func (d ncruces) Writer(statement string) func(int64, string) {
	prepared := d.prepare(statement)
	return func(id int64, text string) {
		work.Check(prepared.BindInt64(1, id))
		work.Check(prepared.BindText(2, text))
		work.Check(prepared.Exec())
	}
}

func (d ncruces) Reader(query string) func(int64) string {
	prepared := d.prepare(query)
	return func(id int64) string {
		work.Check(prepared.BindInt64(1, id))
		prepared.Step()
		text := prepared.ColumnText(0)
		work.Check(prepared.Reset())
		return text
	}
}
