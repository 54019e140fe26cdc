package services

import (
	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/effect"
)

const (
	destroyStack    = "destroy every resource of the stack %"
	destroyManaged  = "destroy the resources that it manages"
	replaceResource = "destroy a resource to make it again"
)

var infrastructure = []tool{
	{
		names: "terraform tofu terragrunt tf tflocal",
		flags: command.Flags{Whole: true, Valued: "-out --out -chdir -var -var-file -target --target -replace --replace"},
		actions: []action{
			{words: "... plan", with: "-destroy --destroy", run: saveDestroyPlan},
			{words: "plan"},
			{words: "workspace new|select"},
			{words: "... destroy|destroy-all", rule: &infraDestroy, what: destroyManaged},
			{words: "... apply", with: "-destroy --destroy", rule: &infraDestroy, what: destroyManaged},
			{words: "... apply", with: "-replace --replace", rule: &infraDestroy, what: replaceResource},
			{words: "apply", rule: &infraDestroy, what: "apply a plan that destroys the resources that it manages", run: applyPlan},
			{words: "state rm", rule: &infraDestroy, what: "stop tracking %"},
			{words: "state push", with: "-force --force", rule: &infraDestroy, what: "overwrite the remote state"},
			{words: "workspace delete", rule: &infraDestroy, what: "delete the workspace % with its state"},
		},
	},
	{names: "pulumi", dryRun: "--preview-only", actions: []action{
		{words: "destroy|down|dn", rule: &infraDestroy, what: destroyStack},
		{words: "up|update", with: "--replace --target-replace", rule: &infraDestroy, what: replaceResource},
		{words: "stack rm|remove", rule: &infraDestroy, what: "delete the stack % with its state"},
		{words: "state delete|remove", rule: &infraDestroy, what: "stop tracking %"},
		{words: "env rm", rule: &vaultDelete, what: "delete the environment %"},
		{with: "--show-secrets", secret: "the stack's secrets"},
	}},
	{names: "cdk aws-cdk cdktf cdklocal", actions: []action{{words: "destroy", rule: &infraDestroy, what: destroyStack}}},
	{names: "serverless sls sst", actions: []action{{words: "remove", rule: &infraDestroy, what: destroyStack}}},
	{names: "sam sceptre chalice", actions: []action{{words: "delete", rule: &infraDestroy, what: destroyStack}}},
	{names: "amplify ampx copilot", actions: []action{
		{words: "... delete", rule: &infraDestroy, what: destroyStack},
		{words: "env remove", rule: &infraDestroy, what: destroyStack},
	}},
	{names: "azd", actions: []action{{words: "down", rule: &infraDestroy, what: destroyStack}}},
	{names: "eb", actions: []action{{words: "terminate", rule: &infraDestroy, what: "terminate the environment %"}}},
	{names: "zappa", actions: []action{{words: "undeploy", rule: &infraDestroy, what: destroyStack}}},
	{names: "kamal", actions: []action{
		{words: "remove", rule: &infraDestroy, what: "remove the application and its accessories from the servers"},
		{words: "accessory remove", rule: &infraDestroy, what: "remove the accessory % with its data"},
	}},
	{names: "juju", actions: []action{{words: "destroy-*|kill-controller|remove-application|remove-storage", rule: &infraDestroy, what: "destroy %"}}},
	{names: "aws-nuke", actions: []action{{with: "--no-dry-run", rule: &infraDestroy, what: "delete every resource of the account"}}},
	{names: "cloud-nuke", actions: []action{{words: "aws|gcp", rule: &infraDestroy, what: "delete every resource of the account"}}},
}

// destroyPlan stands for the content of a saved plan, so that a later part of
// the same call can tell what applying it would do.
const destroyPlan = "a plan to destroy everything"

func saveDestroyPlan(r request) command.Stream {
	if file, ok := r.Value("-out --out"); ok {
		r.Write(effect.Overwrite, file, command.Stream{Text: destroyPlan})
	}
	return command.Opaque()
}

func applyPlan(r request) command.Stream {
	for _, file := range r.operands() {
		if text, _ := r.ReadFile(file); text == destroyPlan {
			r.stop()
		}
	}
	return command.Opaque()
}
