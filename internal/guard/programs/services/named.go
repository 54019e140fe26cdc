package services

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/sql"
	"hookbelt/internal/sys/wordlist"
)

// This file judges a service that is known only by the words in a name, as an MCP
// server and its tools are. The words are in lower case.

var databaseNames = []struct {
	words   string
	dialect *sql.Dialect
}{
	{"mysql mariadb planetscale tidb", &sql.MySQL},
	{"sqlite libsql turso duckdb motherduck", &sql.SQLite},
	{"mssql sqlserver", &sql.SQLServer},
	{"oracle sqlcl", &sql.Oracle},
	{"bigquery snowflake clickhouse databricks trino cassandra", &sql.Warehouse},
	{"postgres postgresql pg psql supabase neon cockroachdb redshift sql db database dbhub", &sql.Postgres},
}

func hasWord(words []string, list string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return wordlist.Has(list, w) })
}

func dialectOf(service []string) (*sql.Dialect, bool) {
	for _, name := range databaseNames {
		if hasWord(service, name.words) {
			return name.dialect, true
		}
	}
	return &sql.Postgres, false
}

// IsDatabase reports whether a service's name is that of an SQL database.
func IsDatabase(service []string) bool {
	_, named := dialectOf(service)
	return named
}

// RunSQL reports what scripts would lose if the service ran them in order.
func RunSQL(c *command.Call, service, scripts []string) {
	dialect, _ := dialectOf(service)
	session := sql.Session{Dialect: *dialect}
	for _, script := range scripts {
		session.Run(script, "")
	}
	if losses := session.Losses(); len(losses) > 0 {
		c.Hazard(&dbDestroy, describe(losses))
	}
}

// holders are the things that hold data which goes with them.
var holders = []struct {
	nouns string
	rule  *effect.Rule
}{
	{"database db schema table collection index indexes indices dataset keyspace queue datastore", &dbDestroy},
	{"bucket backup snapshot storage", &command.StorageDelete},
	{"repository repo", &repoDelete},
	{"cluster namespace persistentvolumeclaim pvc pv", &clusterDelete},
	{"stack", &infraDestroy},
	{"secret vault", &vaultDelete},
	{"project organization org account workspace environment app application site service instance server vm droplet machine " +
		"volume disk zone domain worker resourcegroup", &command.CloudDelete},
}

// Destroy reports an action that destroys a holder of data, as "delete project" and
// "bucket delete" do. "delete project comment" does not.
func Destroy(c *command.Call, service, action []string) {
	const (
		verbs = "delete drop destroy remove terminate purge truncate wipe erase flush empty"
		// In a document, a table or a collection is a part of the text.
		editors = "word docx docs excel sheets slides powerpoint figma notion"
	)
	at := slices.IndexFunc(action, func(w string) bool { return wordlist.Has(verbs, w) })
	if hasWord(action, "flushall flushdb") {
		c.Hazard(&dbDestroy, "delete all that the database holds")
	}
	if at < 0 || hasWord(action[:at], "get list check can preview") || hasWord(service, editors) {
		return
	}
	noun := headOf(action[at+1:])
	if noun == "" {
		noun = headOf(action[:at])
	}
	for _, holder := range holders {
		if wordlist.Has(holder.nouns, noun) || wordlist.Has(holder.nouns, strings.TrimSuffix(noun, "s")) {
			c.Hazard(holder.rule, action[at]+" the "+noun+" with all that it holds")
			return
		}
	}
	if noun == "branch" && IsDatabase(service) {
		c.Hazard(&dbDestroy, action[at]+" a branch of the database")
	}
}

// headOf is the noun that a phrase is about: "user" in "old user from project".
func headOf(phrase []string) (noun string) {
	for _, word := range phrase {
		if wordlist.Has("from by in of for with on", word) {
			break
		}
		if !wordlist.Has("tool all force permanently manage v", word) {
			noun = word
		}
	}
	return noun
}
