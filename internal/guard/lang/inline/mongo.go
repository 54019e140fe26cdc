package inline

import (
	"slices"

	"hookbelt/internal/sys/wordlist"
)

const (
	emptyCollection     = "delete every document of a collection"
	overwriteCollection = "overwrite every document of a collection"
)

// mongoMethod follows a method of a database or a collection. In MongoDB's shell
// any object with such a method is taken to be one.
func (in *interp) mongoMethod(name string, c *cursor) (value, bool) {
	const methods = "drop dropDatabase dropUser dropAllUsers dropAllRoles deleteMany remove updateMany update renameCollection " +
		"aggregate bulkWrite runCommand adminCommand"
	if !wordlist.Has(methods, name) || !c.at(0).Opens("(") {
		return value{}, false
	}
	in.mongoOperation(name, in.methodArguments(c))
	return unknown(), true
}

func (in *interp) mongoOperation(name string, args value) {
	filter := args.argument(0, "filter q")
	switch {
	case name == "dropDatabase":
		in.console.Lose("drop the database")
	case name == "drop":
		in.console.Lose("drop a collection")
	case wordlist.Has("dropUser dropAllUsers dropAllRoles dropAllUsersFromDatabase", name):
		in.console.Lose("drop database users")
	case name == "renameCollection" && (args.item(1).name == "true" || args.enabled("dropTarget")):
		in.console.Lose("replace a collection with another")
	case name == "deleteMany" && (args.isEmptyTable() || matchesAll(filter)),
		name == "remove" && matchesAll(filter) && args.item(1).name != "true" && !args.enabled("justOne limit"):
		in.console.Lose(emptyCollection)
	case (name == "updateMany" || name == "update" && args.enabled("multi")) && matchesAll(filter):
		in.console.Lose(overwriteCollection)
	case name == "aggregate" && endsInOut(args):
		in.console.Lose("replace a collection with the result of a pipeline")
	case name == "bulkWrite":
		for _, operation := range args.item(0).items {
			if len(operation.fields) > 0 {
				in.mongoOperation(operation.fields[0].name, value{shape: list, fields: operation.fields[0].value.fields})
			}
		}
	case wordlist.Has("runCommand adminCommand", name):
		in.mongoCommand(args.item(0))
	}
}

// mongoCommand follows a command document, whose first field names the command.
func (in *interp) mongoCommand(document value) {
	if len(document.fields) == 0 {
		in.mongoOperation(document.text, listOf(unknown()))
		return
	}
	statements, _ := document.option("deletes updates")
	switch name := document.fields[0].name; name {
	case "delete", "update":
		method := name
		if name == "delete" {
			method = "remove"
		}
		for _, statement := range statements.items {
			in.mongoOperation(method, statement)
		}
	default:
		in.mongoOperation(name, document)
	}
}

// endsInOut reports whether aggregate's pipeline has an $out stage. The stages come
// as a list, one by one, or in a command document.
func endsInOut(args value) bool {
	pipeline := args.argument(0, "pipeline")
	return slices.ContainsFunc(slices.Concat(pipeline.items, args.items), func(stage value) bool {
		_, writes := stage.option("$out")
		return writes
	})
}

// matchesAll reports whether a filter takes every document: it is empty, or asks
// only that there be an _id.
func matchesAll(filter value) bool {
	if filter.shape != list || len(filter.items) > 0 {
		return false
	}
	return !slices.ContainsFunc(filter.fields, func(f field) bool {
		other, _ := f.value.option("$ne")
		return f.name != "_id" || len(f.value.fields) != 1 || !f.value.enabled("$exists") && other.name != "null"
	})
}
