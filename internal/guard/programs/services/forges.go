package services

import "hookbelt/internal/guard/command"

const (
	deleteRepo = "delete the repository % with its issues and history"
	withdraw   = "withdraw % from the registry"
)

// forges are code hosts and package registries.
var forges = []tool{
	{
		names: "gh glab",
		flags: command.Flags{Valued: "-R --repo -X --method -f --raw-field -F --field --input -H --header -q --jq --template --hostname " +
			"--body-file --notes-file -b --body -n --notes -t --title --attach --notes-start-tag --discussion-category --desc --filename --target"},
		actions: []action{
			{words: "api", run: forgeAPI},
			{words: "pr|issue|mr|discussion create|new|comment|edit|review", run: post},
			{words: "gist|snippet create|new", run: publish},
			{words: "release create|new|upload *", run: publish},
			{words: "repo|project delete", rule: &repoDelete, what: "delete % with all that it holds"},
			{words: "project field-delete", rule: &repoDelete, what: "delete a project's field with its values"},
			{words: "repo sync", with: "--force", rule: &repoDelete, what: "reset a branch of % and drop its own commits"},
			{words: "release delete|delete-asset", rule: &repoDelete, what: "delete the release or asset %"},
			{words: "issue|gist|mr delete", rule: &repoDelete, what: "delete % for good"},
			{words: "codespace|cs delete", rule: &machineDelete, what: "delete a codespace with its unpushed work"},
			{words: "secret|variable delete|remove", rule: &vaultDelete, what: deleteSecret},
			{words: "... ssh-key|gpg-key|deploy-key delete", rule: &vaultDelete, what: "delete the key %"},
			{words: "auth token", secret: accessToken},
			{words: "auth status", with: "-t --show-token", secret: accessToken},
		},
	},
	{names: "hub", actions: []action{{words: "delete", rule: &repoDelete, what: deleteRepo}}},
	{names: "tea hf huggingface-cli", actions: []action{
		{words: "repo|repos|repo-files delete|rm", rule: &repoDelete, what: deleteRepo},
		{words: "auth token", secret: accessToken},
	}},

	{names: "npm pnpm yarn", actions: []action{{words: "unpublish", rule: &packageUnpublish, what: withdraw}}},
	{names: "cargo gem", actions: []action{
		{words: "yank", unless: "--undo", rule: &packageUnpublish, what: withdraw},
		{words: "sqlx database|db drop|reset", rule: &dbReset, what: erase},
	}},
	{names: "nuget", actions: []action{{words: "delete", rule: &packageUnpublish, what: withdraw}}},
	{names: "vsce", actions: []action{{words: "unpublish", rule: &packageUnpublish, what: withdraw}}},
	{names: "pod", actions: []action{{words: "trunk delete", rule: &packageUnpublish, what: withdraw}}},
	{names: "crane skopeo oras regctl", actions: []action{{words: "... delete|rm", rule: &packageUnpublish, what: withdraw}}},
	{names: "jf jfrog", actions: []action{{words: "rt del|delete|repo-delete|rdel", rule: &packageUnpublish, what: withdraw}}},
}
