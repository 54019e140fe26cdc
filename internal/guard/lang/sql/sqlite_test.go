package sql

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"hookbelt/internal/dev/hooktest"
)

// The real SQLite is the oracle: a script must be reported exactly if none of
// the table's rows is left as it was. Each database is in memory.
func TestAgreesWithSQLite(t *testing.T) {
	sqlite := hooktest.Tool(t, "sqlite3")
	const (
		before = "CREATE TABLE t (id, a); INSERT INTO t VALUES (1, 'old'), (2, 'old');\n"
		after  = "\nCOMMIT; \nSELECT 'survivor' FROM t WHERE a = 'old';\n"
	)
	parts := []string{
		"BEGIN;", "BEGIN IMMEDIATE TRANSACTION;", "ROLLBACK;", "ROLLBACK;", "END;",
		"DELETE FROM t;", "delete from \"t\" where 1=1;", "DROP TABLE IF EXISTS [t];", "UPDATE t SET a = 'where';",
		"DELETE FROM t /* WHERE id = 1 */;", "WITH x AS (SELECT 1 WHERE 0) UPDATE t SET a = (SELECT 1 WHERE 1);",
		"DELETE FROM t WHERE id = 1;", "UPDATE t SET a = ';' WHERE 1=1 AND id = 1;", "EXPLAIN DELETE FROM t;",
		"SELECT 'it''s; DROP TABLE t; ';", "-- DROP TABLE t;", "/* DELETE FROM t; */", `SELECT '\';`,
		"CREATE TABLE s (a); DELETE FROM s; DROP TABLE s;",
		"CREATE TRIGGER IF NOT EXISTS g AFTER INSERT ON t BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; DELETE FROM t; END;",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		var lines []string
		for range 1 + random.IntN(6) {
			lines = append(lines, parts[random.IntN(len(parts))])
		}
		script := strings.Join(lines, "\n")
		run := exec.CommandContext(t.Context(), sqlite, "-batch", ":memory:")
		run.Stdin = strings.NewReader(before + script + after)
		out, _ := run.Output() // a stray ROLLBACK is an error, after which it goes on
		if survives, got := strings.Contains(string(out), "survivor"), lost(SQLite, script); survives != (got == "") {
			t.Errorf("rows survive: %v, reported: %q\n%s", survives, got, script)
		}
	}
}
