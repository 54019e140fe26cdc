package inline

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/sys/wordlist"
)

// connection is an open database, as the command line of a client for it that
// lacks only the statement.
type connection struct{ client []command.Word }

func connected(client ...command.Word) value {
	v := unknown()
	v.connection = &connection{client}
	return v
}

func (in *interp) sqlite(args value) value {
	file := command.Lit(args.argument(0, "database").text)
	if len(args.items) == 0 && args.fields == nil {
		file.Text = ":memory:"
	}
	return connected(command.Lit("sqlite3"), in.expandHome(file))
}

func (*interp) postgres(value) value { return connected(command.Lits("psql", "-c")...) }

func (*interp) mysql(value) value { return connected(command.Lits("mysql", "-e")...) }

// dataSource follows PHP's PDO, whose first argument starts with the driver.
func (in *interp) dataSource(args value) value {
	switch driver, rest, _ := strings.Cut(args.item(0).text, ":"); driver {
	case "sqlite":
		return in.sqlite(listOf(text(rest)))
	case "pgsql":
		return in.postgres(args)
	}
	return in.mysql(args)
}

// query follows a method of a connection or of its cursor.
func (in *interp) query(db value, method string, args value) value {
	if method == "cursor" {
		return db
	}
	if wordlist.Has("execute executemany executescript execute_batch exec run query prepare", method) {
		for _, statement := range args.item(0).words() {
			in.call.Run(append(slices.Clip(db.connection.client), statement))
		}
	}
	return unknown()
}
