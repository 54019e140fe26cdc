package services

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/sql"
	"hookbelt/internal/guard/programs/subcommand"
	"hookbelt/internal/sys/wordlist"
)

// endpoint is a request that destroys something.
type endpoint struct {
	// hosts and paths list alternatives, as one word of package subcommand
	// does. A host is matched with its port.
	hosts, methods, paths string
	// body is text that the request must hold.
	body string
	rule *effect.Rule
	what string
}

// A service that people host themselves is known by its usual port.
const (
	github        = "api.github.com"
	gitlab        = "gitlab.com"
	elasticsearch = "*:9200|*.es.amazonaws.com|*.found.io|*.cloud.es.io|*.elastic-cloud.com"
	clickHouse    = "*:8123|*.clickhouse.cloud:8443"
	couchDB       = "*:5984"
	qdrant        = "*:6333|*.qdrant.io"
	typesense     = "*:8108|*.typesense.net"
	meilisearch   = "*:7700|*.meilisearch.io"
	rabbitMQ      = "*:15672"
)

// The first endpoint that matches decides. In a path, * stays within one
// segment and a final ** is any more.
var endpoints = []endpoint{
	{hosts: github, methods: "DELETE", paths: "repos/*/* repositories/* orgs/* gists/*", rule: &repoDelete},
	{hosts: github, methods: "DELETE", paths: "repos/*/*/releases/* repos/*/*/releases/assets/* repos/*/*/environments/* repos/*/*/branches/*/protection repos/*/*/rulesets/* " +
		"repos/*/*/hooks/* repos/*/*/keys/* repos/*/*/pages orgs/*/teams/* orgs/*/members/*", rule: &repoDelete},
	{hosts: github, methods: "DELETE", paths: defaultBranches, rule: &repoDelete},
	{hosts: github, methods: "PATCH", paths: "repos/*/*/git/refs/heads/**", body: "force=true", rule: &repoDelete, what: "force-update"},
	{hosts: github, methods: "DELETE", paths: "repos/*/*/*/secrets/* orgs/*/*/secrets/* repos/*/*/environments/*/secrets/*", rule: &vaultDelete},
	{hosts: github, methods: "DELETE", paths: "user/packages/** users/*/packages/** orgs/*/packages/**", rule: &packageUnpublish},
	{hosts: gitlab, methods: "DELETE", paths: "api/v4/projects/* api/v4/groups/* api/v4/projects/*/releases/* api/v4/projects/*/issues/*", rule: &repoDelete},

	{hosts: elasticsearch, methods: "DELETE", paths: "_search/** _pit _async_search/* _ingest/** _index_template/* _template/* */_doc/* */_alias/*"},
	{hosts: elasticsearch, methods: "DELETE", paths: "?* _data_stream/* _snapshot/**", rule: &dbDestroy},
	{hosts: "*", methods: "DELETE", paths: "_all", rule: &dbDestroy},
	{hosts: "*", methods: "POST", paths: "*/_delete_by_query", body: "match_all", rule: &dbDestroy, what: "delete every document through"},
	{hosts: "*", methods: "POST", paths: "solr/*/update", body: "*:*", rule: &dbDestroy, what: "delete every document through"},
	{hosts: couchDB, methods: "DELETE", paths: "?*", rule: &dbDestroy},
	{hosts: qdrant + "|" + typesense, methods: "DELETE", paths: "collections/*", rule: &dbDestroy},
	{hosts: meilisearch + "|api.pinecone.io|*.algolia.net", methods: "DELETE", paths: "indexes/* indexes/*/documents 1/indexes/*", rule: &dbDestroy},
	{hosts: rabbitMQ, methods: "DELETE", paths: "api/queues/** api/vhosts/*", rule: &dbDestroy},
	{hosts: "*.firebaseio.com|*.firebasedatabase.app", methods: "DELETE", paths: "?*", rule: &dbDestroy},
	{hosts: "*", methods: "POST PUT", paths: "api/v1/admin/tsdb/delete_series", rule: &dbDestroy, what: "delete metrics through"},

	{
		hosts: "api.cloudflare.com|api.digitalocean.com|api.hetzner.cloud|api.linode.com|api.vultr.com|api.heroku.com|api.vercel.com|" +
			"api.netlify.com|api.render.com|api.machines.dev|api.supabase.com|console.neon.tech|api.planetscale.com|api.turso.tech|" +
			"management.azure.com|compute.googleapis.com|storage.googleapis.com|sqladmin.googleapis.com|api.datadoghq.com|api.pagerduty.com",
		methods: "DELETE", paths: "**", rule: &command.CloudDelete,
	},
}

const defaultBranches = "repos/*/*/git/refs/heads/main repos/*/*/git/refs/heads/master"

// mutations are the GraphQL calls that destroy something, by host.
var mutations = []struct {
	hosts, names string
	rule         *effect.Rule
}{
	{github, "deleteIssue deleteDiscussion deleteProjectV2 deleteProject deletePackageVersion deleteBranchProtectionRule deleteEnvironment", &repoDelete},
	{"backboard.railway.*", "volumeDelete serviceDelete projectDelete environmentDelete", &command.CloudDelete},
	{"api.fly.io", "deleteApp deleteVolume deleteOrganization", &command.CloudDelete},
}

// Request finds the effects of an HTTP request that c makes. Only the APIs of
// known services count: a DELETE to an application under test is routine.
func Request(c *command.Call, method, url, body string) {
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	url, _, _ = strings.Cut(url, "?")
	host, path, _ := strings.Cut(url, "/")
	host, path = strings.ToLower(host[strings.LastIndexByte(host, '@')+1:]), strings.Trim(path, "/")
	if strings.Contains(path, "graphql") {
		graphQL(c, host, body)
		return
	}
	if subcommand.Is(clickHouse, host) {
		session := sql.Session{Dialect: sql.Warehouse}
		if session.Run(body, ""); len(session.Losses()) > 0 {
			c.Hazard(&dbDestroy, describe(session.Losses()))
		}
		return
	}
	method = strings.ToUpper(method)
	for i := range endpoints {
		e := &endpoints[i]
		if !wordlist.Has(e.methods, method) || !subcommand.Is(e.hosts, host) || !strings.Contains(body, e.body) ||
			!slices.ContainsFunc(strings.Fields(e.paths), func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) }) {
			continue
		}
		if e.rule != nil {
			c.Hazard(e.rule, cmp.Or(e.what, "delete")+" "+host+"/"+path)
		}
		return
	}
}

func graphQL(c *command.Call, host, body string) {
	if !strings.Contains(body, "mutation") {
		return
	}
	for _, m := range mutations {
		for name := range strings.FieldsSeq(m.names) {
			if subcommand.Is(m.hosts, host) && (strings.Contains(body, name+"(") || strings.Contains(body, name+" (")) {
				c.Hazard(m.rule, "call "+name+" at "+host)
			}
		}
	}
}

// forgeAPI is gh api and glab api.
func forgeAPI(r request) {
	operands := r.operands()
	if len(operands) == 0 {
		return
	}
	url := strings.TrimPrefix(operands[0].Text, "/")
	switch {
	case strings.Contains(url, "://"):
	case r.Program() == "glab":
		url = gitlab + "/api/v4/" + url
	default:
		// One unknown after repos/ is more often OWNER/NAME than OWNER alone.
		if rest, ok := strings.CutPrefix(url, "repos/"+effect.Hole); ok && !strings.HasPrefix(rest, "/"+effect.Hole) {
			url = "repos/" + effect.Hole + "/" + effect.Hole + rest
		}
		url = github + "/" + url
	}
	for _, field := range r.Values("-F --field") {
		if _, file, ok := strings.Cut(field.Text, "=@"); ok && file != "-" {
			r.Do(effect.Send, field.WithText(file))
		}
	}
	method, _ := r.Value("-X --method")
	Request(r.Call, method.Text, url, command.Join(r.Values("-f --raw-field -F --field")))
}
