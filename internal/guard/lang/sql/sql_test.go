package sql

import (
	"strconv"
	"strings"
	"testing"

	"hookbelt/internal/guard/effect"
)

var scripts = []struct {
	dialect Dialect
	text    string
	want    string
}{
	{Postgres, "drop table if exists a, public.b cascade", "drop the table a; drop the table public.b"},
	{Postgres, "DROP\r\nDATABASE \"my app\";\r\n", "drop the database my app"},
	{Postgres, "DROP/**/SCHEMA public CASCADE", "drop the schema public"},
	{Postgres, "DROP OWNED BY app", "drop everything owned by app"},
	{Postgres, "DROP TYPE mood CASCADE", "drop the columns that depend on the type mood"},
	{Postgres, "DROP TYPE mood; DROP INDEX i; DROP VIEW v; DROP POLICY p ON t", ""},
	{Postgres, "TRUNCATE ONLY a, b RESTART IDENTITY", "delete every row of a; delete every row of b"},
	{Postgres, "ALTER TABLE t DROP COLUMN IF EXISTS a, DROP b", "drop the column a of t; drop the column b of t"},
	{Postgres, "ALTER TABLE t DROP role", "drop the column role of t"},
	{Postgres, "ALTER PUBLICATION p DROP TABLE t", ""},
	{Postgres, "ALTER TABLE t DROP CONSTRAINT c, ALTER a DROP NOT NULL, ALTER a DROP DEFAULT", ""},

	{Postgres, "DELETE FROM t", "delete every row of t"},
	{Postgres, "DELETE FROM t WHERE id = 1; UPDATE t SET a = 1 WHERE 1=1 AND id = 2", ""},
	{Postgres, "DELETE FROM t -- WHERE id = 1", "delete every row of t"},
	{Postgres, "DELETE FROM t; SELECT 1 WHERE false", "delete every row of t"},
	{Postgres, "DELETE FROM t WHERE (1 = 1)", "delete every row of t"},
	{Postgres, "DELETE FROM t WHERE id = 1 OR true RETURNING id", "delete every row of t"},
	{Postgres, "DELETE FROM t WHERE (true OR a) AND id = 1", ""},
	{Postgres, "UPDATE t AS x SET a = 'where'", "overwrite every row of t"},
	{Postgres, "UPDATE t SET a = (SELECT b FROM u WHERE id = 1)", "overwrite every row of t"},
	{Postgres, "UPDATE t SET a = (SELECT b FROM u FOR UPDATE) WHERE id = 1", ""},
	{Postgres, "WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d WHERE a", "delete every row of t"},
	{Postgres, "WITH d AS (SELECT 1 WHERE a) DELETE FROM t", "delete every row of t"},
	{Postgres, "DELETE FROM t " + effect.Hole, ""},
	{Postgres, "DELETE FROM " + effect.Hole, "delete every row of " + effect.Hole},
	{Postgres, "UPDATE t SET a = " + effect.Hole, "overwrite every row of t"},

	{Postgres, "SELECT 'DROP TABLE t', \"delete from t\", $x$ TRUNCATE t $x$ /* a /* b */ DROP TABLE t */", ""},
	{Postgres, `SELECT '\'; DROP TABLE t`, "drop the table t"},
	{Postgres, `SELECT E'\'; DROP TABLE t'`, ""},
	{Postgres, "GRANT DELETE, TRUNCATE ON t TO app", ""},
	{Postgres, "CREATE TABLE c (p int REFERENCES t ON DELETE CASCADE ON UPDATE SET NULL)", ""},
	{Postgres, "INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET a = 1", ""},
	{Postgres, "MERGE INTO t USING u ON a = b WHEN MATCHED AND c THEN DELETE WHEN MATCHED THEN UPDATE SET a = 1", ""},
	{Postgres, "CREATE POLICY p ON t FOR DELETE USING (true)", ""},
	{Postgres, "EXPLAIN DELETE FROM t", ""},
	{Postgres, "EXPLAIN (ANALYZE) DELETE FROM t", "delete every row of t"},
	{Postgres, "CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM t; $$ LANGUAGE sql; DROP TABLE u", "drop the table u"},
	{Postgres, "DO $$ BEGIN IF a THEN DELETE FROM t; END IF; END $$", "delete every row of t"},
	{Postgres, "DO $$ BEGIN EXECUTE 'DROP TABLE ' || r.name; END $$", "drop the table " + effect.Hole},
	{Postgres, "DO $$ BEGIN EXECUTE format('TRUNCATE %I', n); END $$", "delete every row of %I"},
	{Postgres, `SELECT 'DROP TABLE ' || tablename FROM pg_tables \gexec`, "drop the table " + effect.Hole},
	{Postgres, "\\echo it's time to DROP TABLE t\nTRUNCATE u", "delete every row of u"},
	{Postgres, "COPY t (a) FROM stdin;\nit's a drop table\n\\.\nTRUNCATE u", "delete every row of u"},

	{Postgres, "CREATE TABLE t (a int); DELETE FROM t; DROP TABLE T", ""},
	{Postgres, "CREATE TABLE IF NOT EXISTS t (a int); DROP TABLE t", "drop the table t"},
	{Postgres, "DROP TABLE t; CREATE TABLE t (a int)", "drop the table t"},
	{Postgres, "CREATE TABLE app (a int); DROP DATABASE app", "drop the database app"},
	{Postgres, "BEGIN; DROP TABLE t; ROLLBACK", ""},
	{Postgres, "TRUNCATE a; BEGIN; TRUNCATE b; ROLLBACK; TRUNCATE c; ROLLBACK", "delete every row of a; delete every row of c"},
	{Postgres, "BEGIN; TRUNCATE t; COMMIT; ROLLBACK", "delete every row of t"},
	{Postgres, "BEGIN; TRUNCATE t; SAVEPOINT s; ROLLBACK TO s; COMMIT", "delete every row of t"},

	{MySQL, "START TRANSACTION; DELETE FROM t; ROLLBACK", ""},
	{MySQL, "BEGIN; DELETE FROM t; DROP TABLE `u`; ROLLBACK", "delete every row of t; drop the table u"},
	{MySQL, `SELECT 'it\'s; DROP TABLE t', TRUNCATE(a, 2) # DROP TABLE t`, ""},
	{MySQL, "/*!40000 DROP DATABASE IF EXISTS `app`*/;", "drop the database app"},
	{MySQL, `SHOW TABLES\G DROP TABLE t`, "drop the table t"},
	{MySQL, "DELETE a FROM a JOIN b ON a.id = b.id; DROP TEMPORARY TABLE x", ""},
	{MySQL, "INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 1", ""},
	{MySQL, "DELIMITER //\nCREATE PROCEDURE p() BEGIN IF a THEN DELETE FROM t; END IF; DELETE FROM u; END//\nDELIMITER ;\nDROP TABLE v", "drop the table v"},
	{SQLite, "CREATE TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM u; DELETE FROM v; END; DROP TABLE [a b]", "drop the table a b"},
	{SQLite, ".mode box\nUPDATE OR IGNORE t SET a = 1", "overwrite every row of t"},
	{SQLServer, "DELETE t SELECT * FROM u WHERE a = 1", "delete every row of t"},
	{SQLServer, "IF OBJECT_ID('t') IS NOT NULL DROP TABLE dbo.t\nGO\nDROP TABLE #scratch", "drop the table dbo.t"},
	{SQLServer, "SET NOCOUNT ON DELETE FROM t", "delete every row of t"},
	{SQLServer, "BEGIN TRAN DELETE FROM t ROLLBACK", ""},
	{SQLServer, "EXEC('TRUNCATE TABLE t')", "delete every row of t"},
	{Oracle, "DELETE FROM t;\nROLLBACK;", ""},
	{Warehouse, "DROP KEYSPACE shop; // DROP TABLE t", "drop the keyspace shop"},
	{Warehouse, "DELETE FROM my-project.shop.orders WHERE true", "delete every row of my-project.shop.orders"},
	{Warehouse, "ALTER TABLE t DELETE WHERE 1", "delete every row of t"},
	{Warehouse, "ALTER TABLE t UPDATE a = 1 WHERE id = 2", ""},
}

func lost(d Dialect, text string) string {
	s := Session{Dialect: d}
	s.Run(text, "")
	var whats []string
	for _, loss := range s.Losses() {
		whats = append(whats, loss.What)
	}
	return strings.Join(whats, "; ")
}

func TestLosses(t *testing.T) {
	for _, s := range scripts {
		if got := lost(s.dialect, s.text); got != s.want {
			t.Errorf("%q\n got %q\nwant %q", s.text, got, s.want)
		}
	}
}

func TestDirectivesRunInOrder(t *testing.T) {
	s := Session{Dialect: Postgres}
	s.Directive = func(name, argument string) {
		if name == `\i` {
			s.Run("DROP TABLE mine;\n/* a\nb */ DROP TABLE theirs;", argument)
		}
	}
	s.Run("CREATE TABLE mine (a int);\n\\i more.sql\r\n", "main.sql")
	want := Loss{What: "drop the table theirs", File: "more.sql", Line: 3}
	if got := s.Losses(); len(got) != 1 || got[0] != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRun(f *testing.F) {
	for _, s := range scripts {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range []Dialect{Postgres, MySQL, SQLite, SQLServer, Oracle, Warehouse} {
			if got := lost(d, "DROP TABLE first;\n"+text); !strings.HasPrefix(got, "drop the table first") {
				t.Errorf("what follows a committed loss hid it: %q", got)
			}
		}
		if got := lost(Postgres, "SELECT '"+strings.ReplaceAll(text, "'", "''")+"'"); got != "" {
			t.Errorf("a string was read as code: %q", got)
		}
	})
}

// BenchmarkRun's speed in MB/s should be the same at both sizes.
func BenchmarkRun(b *testing.B) {
	for _, unit := range []string{"INSERT INTO t VALUES (1, 'a');", "(DELETE FROM t ", "DELETE FROM t WHERE (", "DROP TABLE drop, "} {
		for _, count := range []int{1000, 10000} {
			text := strings.Repeat(unit, count)
			b.Run(unit+strconv.Itoa(count), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					lost(Postgres, text)
				}
			})
		}
	}
}
