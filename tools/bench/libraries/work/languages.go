package work

// Lua is one state.
type Lua interface {
	// Run returns the script's result, or 0 if it has none.
	Run(script string) int64
	Call(function, argument string) int64
}

// AddLua adds a job for each long script, and lua-lines, which calls a function of a script with each piece.
func AddLua(jobs map[string]Job, open func() Lua) {
	jobs["lua-lines"] = func(pieces [][]byte) func() int64 {
		state := open()
		state.Run(script("lines.lua"))
		return Each(Strings(pieces), func(text string) int64 { return state.Call("lines", text) })
	}
	for _, name := range []string{"calls", "objects", "sieve", "words"} {
		jobs["lua-"+name] = func([][]byte) func() int64 {
			state, source := open(), script(name+".lua")
			return func() int64 { return state.Run(source) }
		}
	}
}

// Database is one connection, in memory.
type Database interface {
	Execute(statements string)
	// Number runs a query that gives one.
	Number(query string) int64
	// Writer and Reader prepare a statement whose first parameter is a number.
	Writer(statement string) func(id int64, text string)
	Reader(query string) func(id int64) string
}

// A piece becomes rows of 100 bytes, or longer ones if there would be more than this.
const mostRows = 20000

// AddSQLite adds a job for each long query, and sqlite-rows, which stores each piece as rows and then reads each of them.
func AddSQLite(jobs map[string]Job, open func() Database) {
	jobs["sqlite-rows"] = func(pieces [][]byte) func() int64 {
		database := open()
		database.Execute(script("schema.sql"))
		write, read := database.Writer("REPLACE INTO notes VALUES(?, ?)"), database.Reader("SELECT text FROM notes WHERE id = ?")
		each := Each(Strings(pieces), func(text string) (size int64) {
			width := max(100, len(text)/mostRows)
			for id := range len(text) / width {
				write(int64(id), text[id*width:][:width])
			}
			for id := range len(text) / width {
				size += int64(len(read(int64(id))))
			}
			return size
		})
		return func() int64 {
			database.Execute("BEGIN")
			defer database.Execute("DELETE FROM notes; COMMIT")
			return each()
		}
	}
	for _, name := range []string{"group", "join", "search", "window"} {
		jobs["sqlite-"+name] = func([][]byte) func() int64 {
			database, query := open(), script(name+".sql")
			database.Execute(script("schema.sql") + script("orders.sql"))
			return func() int64 { return database.Number(query) }
		}
	}
}
