package libraries

import (
	"testing"

	"rules_wasm_c/test/libraries/sqlite"
)

func startSQLite(t *testing.T) (*sqlite.Instance, *sqlite.Sqlite3) {
	i := must(sqlite.New(ctx))
	watchHeap(t, i.Raw().ArenaLiveBytes, i.Close)
	database := must(i.Sqlite3Open(ctx, ":memory:"))
	t.Cleanup(func() { check(database.Close()) })
	check(i.Sqlite3Exec(ctx, database, "CREATE TABLE notes(id INTEGER PRIMARY KEY, text UNIQUE, weight, data)"))
	return i, database
}

func TestSQLiteBindsParametersAndGivesRows(t *testing.T) {
	type note struct {
		id     int64
		text   string
		weight float64
		data   []byte
	}
	notes := []note{{1, "it's\x00all", 0.5, []byte{0, 255}}, {2, "", -1, nil}, {1 << 62, long, 1e300, []byte(long)}}
	i, database := startSQLite(t)
	insert := must(i.Sqlite3PrepareV2(ctx, database, "INSERT INTO notes VALUES(?, ?, ?, ?)"))
	defer insert.Close()
	for _, n := range notes {
		check(i.Sqlite3BindInt64(ctx, insert, 1, n.id))
		check(i.Sqlite3BindText(ctx, insert, 2, n.text))
		check(i.Sqlite3BindDouble(ctx, insert, 3, n.weight))
		check(i.Sqlite3BindBlob(ctx, insert, 4, n.data))
		equal(t, must(i.Sqlite3Step(ctx, insert)), sqlite.SQLITE_DONE)
		check(i.Sqlite3Reset(ctx, insert))
	}
	equal(t, must(i.Sqlite3LastInsertRowid(ctx, database)), 1<<62)

	query := must(i.Sqlite3PrepareV2(ctx, database, "SELECT * FROM notes ORDER BY id"))
	defer query.Close()
	equal(t, must(i.Sqlite3ColumnName(ctx, query, 2)), "weight")
	var rows []note
	for must(i.Sqlite3Step(ctx, query)) == sqlite.SQLITE_ROW {
		rows = append(rows, note{
			must(i.Sqlite3ColumnInt64(ctx, query, 0)), must(i.Sqlite3ColumnText(ctx, query, 1)),
			must(i.Sqlite3ColumnDouble(ctx, query, 2)), must(i.Sqlite3ColumnBlob(ctx, query, 3)),
		})
	}
	equal(t, rows, notes)
}

func TestSQLiteReportsErrorsAndGoesOn(t *testing.T) {
	i, database := startSQLite(t)
	reports(t, failure(i.Sqlite3Open(ctx, "file.db")), "sqlite3_open: unable to open database file (code 14)")
	reports(t, failure(i.Sqlite3PrepareV2(ctx, database, "SELECT * FROM absent")), "no such table: absent")
	insert := must(i.Sqlite3PrepareV2(ctx, database, "INSERT INTO notes(text) VALUES(?1), (?1)"))
	defer insert.Close()
	reports(t, i.Sqlite3BindText(ctx, insert, 2, long), "column index out of range")
	check(i.Sqlite3BindText(ctx, insert, 1, "twice"))
	reports(t, failure(i.Sqlite3Step(ctx, insert)), "UNIQUE constraint failed: notes.text (code 19)")
	check(i.Sqlite3Exec(ctx, database, "INSERT INTO notes(text) VALUES('a'), ('b')"))
	equal(t, must(i.Sqlite3Changes(ctx, database)), 2)
}
