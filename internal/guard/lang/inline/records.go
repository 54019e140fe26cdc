package inline

import (
	"strings"

	"hookbelt/internal/guard/effect"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/sys/wordlist"
)

// records is a query that an ORM is building: Active Record, Django's, SQLAlchemy
// or Eloquent. It is put into SQL, so that one reader says what a condition narrows.
type records struct {
	table string
	// condition is "" while the query takes every row.
	condition string
	// oneByOne is true within a loop over the query, where only a delete is a loss.
	oneByOne bool
}

// The methods of a query. Any other, such as find or a model's own scope, is taken to narrow it.
const (
	keepsAll = "all objects query newQuery get cursor lazy iterator using on unscoped with_deleted withTrashed withoutGlobalScopes " +
		"order order_by orderBy reorder latest oldest includes preload with select_related prefetch_related distinct only " +
		"in_batches find_in_batches to_a load"
	visitsEach = "each find_each map"
	filters    = "where not filter exclude filter_by whereRaw whereNotNull"
	deletes    = "delete delete_all destroy destroy! destroy_all forceDelete _raw_delete truncate"
	updates    = "update update! update_all update_columns"
)

// model is all the records of v, if v is a model and name starts a query on it.
func (in *interp) model(v value, name string) *records {
	owner := lastName(v.name)
	isClass := owner != "" && 'A' <= owner[0] && owner[0] <= 'Z'
	switch {
	case in.language == lexer.Python:
		if wordlist.Has("objects all_objects _base_manager _default_manager", name) || name == "query" && (isClass || owner == "session") {
			return &records{table: tableName(v)}
		}
	case name == "truncate" && in.language == lexer.PHP, name == "table" && v.name == "":
		return &records{table: tableName(v)}
	case name == "table" && owner == "DB":
		return &records{table: tableName(unknown())}
	case v.shape == choice:
		return in.model(v.items[0], name)
	case wordlist.Has("delete destroy update", name), owner == "DB": // given an id, or SQL
	case isClass && wordlist.Has(keepsAll+" "+visitsEach+" "+filters+" "+deletes+" "+updates+" delete_by destroy_by", name):
		return &records{table: tableName(v)}
	}
	return nil
}

// recordsMethod follows a method of a query.
func (in *interp) recordsMethod(r *records, name string, c *cursor) value {
	args := in.methodArguments(c)
	next := unknown()
	switch {
	case r.oneByOne && !wordlist.Has(deletes+" "+visitsEach, name): // an attribute
	case name == "table", name == "query" && len(args.items) == 1:
		next.records = &records{table: tableName(args.item(0))}
	case wordlist.Has(keepsAll, name) && (name != "get" || in.language == lexer.PHP):
		next.records = r
		in.yielded = next // a block is given the batches
	case wordlist.Has(visitsEach, name):
		next.records = r
		in.yielded = in.eachRecord(next)
		in.callBack(args, in.yielded)
	case wordlist.Has(filters, name):
		next.records = r.where(condition(name, args))
	case wordlist.Has("delete_by destroy_by", name):
		in.console.SQL("DELETE FROM " + r.table + r.where(condition("where", args)).clause())
	case name == "raw":
		in.console.SQL(args.item(0).text)
	case name == "truncate" && len(args.items) == 0:
		in.console.SQL("TRUNCATE " + r.table)
	case wordlist.Has(deletes, name) && len(args.items) == 0: // an argument is an id
		in.console.SQL("DELETE FROM " + r.table + r.clause())
	case wordlist.Has(updates, name):
		in.console.SQL("UPDATE " + r.table + " SET a = 0" + r.clause())
	default:
		in.callBack(args, unknown())
	}
	return next
}

// eachRecord is what a loop over v yields. What is done to each record is done to
// the whole query, unless the code picks among them.
func (in *interp) eachRecord(v value) value {
	one := v.element()
	if v.records != nil && !in.console.hasConditions {
		one.records = &records{table: v.records.table, condition: v.records.condition, oneByOne: true}
	}
	return one
}

// where narrows a query. Only the whole of a query matters, so two conditions
// together count as one that is unknown.
func (r *records) where(condition string) *records {
	switch {
	case condition == "":
		return r
	case r.condition != "":
		condition = effect.Hole
	}
	return &records{table: r.table, condition: condition}
}

func (r *records) clause() string {
	if r.condition == "" {
		return ""
	}
	return " WHERE " + r.condition
}

// condition is the SQL for the arguments of a filter, with a hole for what is unknown.
func condition(method string, args value) string {
	switch first := args.item(0); {
	case method == "not" && len(args.fields) == 1 && args.fields[0].value.name == "nil":
		return args.fields[0].name + " IS NOT NULL"
	case wordlist.Has("not exclude", method) && !args.isEmptyTable():
		return effect.Hole
	case len(args.items) == 0 && len(args.fields) == 1:
		return lookupCondition(args.fields[0])
	case len(args.fields) > 0:
		return effect.Hole
	case len(args.items) == 0, first.name == "nil", first.isEmptyTable():
		return ""
	case method == "whereNotNull":
		return first.text + " IS NOT NULL"
	case len(args.items) == 1:
		return first.text
	case len(args.items) == 3 && args.item(1).text == ">":
		return first.text + " > " + args.item(2).text
	}
	return effect.Hole
}

// lookupCondition reads one of Django's keywords, such as id__gt=0.
func lookupCondition(f field) string {
	column, lookup, _ := strings.Cut(f.name, "__")
	if column == "pk" {
		column = "id"
	}
	switch {
	case lookup == "gt", lookup == "gte" && f.value.text == "0":
		return column + " > " + f.value.text
	case lookup == "isnull" && f.value.name == "False":
		return column + " IS NOT NULL"
	}
	return effect.Hole
}

func (v value) isEmptyTable() bool { return v.shape == list && len(v.items)+len(v.fields) == 0 }
