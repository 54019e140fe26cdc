package services

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/sql"
)

const deleteVariable = "delete the variable %"

// hosting is application platforms and other online services.
var hosting = []tool{
	{names: "heroku", flags: command.Flags{Valued: "-c --command -f --file -a --app -r --remote --confirm"}, actions: []action{
		{words: "pg:reset", rule: &dbReset, what: erase},
		{words: "pg:backups:restore|pg:copy", rule: &dbDestroy, what: "overwrite a database"},
		{words: "pg:psql|psql", sql: &postgresClient},
		{words: "redis:cli", run: redis},
		{words: "config:unset|config:remove", rule: &vaultDelete, what: deleteVariable},
		{words: "auth:token", secret: accessToken},
		{words: "destroy|*:destroy|apps:delete|addons:remove|pg:backups:delete", rule: &cloudDelete, what: "destroy % on Heroku"},
	}},
	{names: "fly flyctl", actions: []action{
		{words: "auth token", secret: accessToken},
		{words: "secrets unset", rule: &vaultDelete, what: deleteSecret},
		{words: "postgres|pg|mpg connect", sql: &postgresClient},
		{words: "... destroy|delete|remove|rm", rule: &cloudDelete, what: "destroy % on Fly.io"},
	}},
	{names: "vercel vc", actions: []action{
		{words: "env rm|remove", rule: &vaultDelete, what: deleteVariable},
		{words: "alias|cache"},
		{words: "blob delete-store|empty-store", rule: &storageDelete, what: "delete every object of a blob store"},
		{words: "... remove|rm|del", rule: &cloudDelete, what: "remove % from Vercel"},
	}},
	{names: "netlify ntl netlify-cli", actions: []action{
		{words: "env:unset|env:delete|env:remove", rule: &vaultDelete, what: deleteVariable},
		{words: "api deleteSite|deleteDnsZone", rule: &cloudDelete, what: "delete a site or a DNS zone from Netlify"},
		{words: "sites:delete|blobs:delete|addons:delete", rule: &cloudDelete, what: "delete % from Netlify"},
	}},
	{names: "railway", actions: []action{
		{words: "connect", sql: &postgresClient},
		{words: "variable|variables delete|rm|remove", rule: &vaultDelete, what: deleteVariable},
		{words: "down", rule: &cloudDelete, what: "remove the latest deployment"},
		{words: "delete", rule: &cloudDelete, what: "delete the project"},
		{words: "project|service|environment|volume|bucket|functions delete|remove|rm", rule: &cloudDelete, what: "delete % from Railway"},
	}},
	{names: "wrangler", flags: command.Flags{Valued: "--command --file"}, actions: []action{
		{words: "d1 execute", sql: &sqlClient{dialect: &sql.SQLite, text: "--command", file: "--file"}},
		{words: "d1 time-travel restore", rule: &dbDestroy, what: "overwrite the database % with an earlier state"},
		{words: "kv key delete"},
		{words: "kv:key delete"},
		{words: "auth token", secret: accessToken},
		{words: "... secret delete", rule: &vaultDelete, what: deleteSecret},
		{words: "... delete|purge", unless: "--local", rule: &cloudDelete, what: "delete % from Cloudflare"},
	}},
	{names: "firebase firebase-tools", actions: []action{
		{words: "firestore:delete|firestore:bulkdelete|firestore:databases:delete|database:remove", rule: &dbDestroy, what: "delete the data at %"},
		{words: "database:set /", rule: &dbDestroy, what: "overwrite the whole database"},
		{words: "*:secrets:access", secret: "a secret from Secret Manager"},
		{words: "hosting:channel:delete"}, // a preview
		{words: "*:delete|*:destroy|hosting:disable|ext:uninstall", rule: &cloudDelete, what: "delete % from Firebase"},
	}},
	{names: "dokku", actions: []action{{words: "*:destroy", rule: &cloudDelete, what: "destroy % with its data"}}},
	{names: "cf", actions: []action{{words: "delete|delete-*|d|ds|purge-service-*", rule: &cloudDelete, what: deleteResource}}},
	{names: "platform upsun eas scalingo clever terminus appwrite", actions: []action{
		{words: "... delete|destroy|*:delete|env:wipe", rule: &cloudDelete, what: deleteResource},
	}},
	{names: "render koyeb northflank porter deployctl upstash xata sanity contentful auth0 cloudflared runpodctl", actions: []action{
		{words: "... delete", rule: &cloudDelete, what: deleteResource},
	}},
	{names: "modal", actions: []action{{words: "volume|secret|dict|queue|environment delete|rm|clear", rule: &cloudDelete, what: deleteResource}}},
	{names: "surge", actions: []action{{words: "teardown", rule: &cloudDelete, what: "take down the site %"}}},
	{names: "shopify", actions: []action{{words: "theme delete", rule: &cloudDelete, what: "delete a store's theme"}}},
	{names: "stripe", actions: []action{{words: "... delete", with: "--live", rule: &cloudDelete, what: "delete % from the live account"}}},
	{names: "twilio", actions: []action{{words: "*:remove", rule: &cloudDelete, what: deleteResource}}},
	{names: "sentry-cli datadog-ci dog newrelic grafanactl mimirtool circleci woodpecker-cli", actions: []action{
		{words: "... delete", rule: &cloudDelete, what: "delete % from the service"},
	}},
	{names: "jenkins-cli jenkins-cli.jar", actions: []action{{words: "delete-*", rule: &cloudDelete, what: "delete % from Jenkins"}}},
	{names: "temporal", actions: []action{{words: "... namespace|workflow delete", rule: &dbDestroy, what: "delete workflows with their history"}}},
}
