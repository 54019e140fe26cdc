// Package pssyntax parses PowerShell. It keeps what decides which commands run
// and with which arguments, and drops the rest: attributes, labels, the types
// that a catch names.
//
// Runs of operators, members and pipes are lists, not nested nodes, so a tree
// is never deeper than the text's brackets, which MaxDepth bounds.
package pssyntax

// Node is a statement or an expression.
type Node any

// Block is a script, a script block or a function's body.
type Block struct {
	Params []Param
	// Process runs once for each input, between Begin and End. A block without
	// named parts has only End.
	Begin, Process, End []Node
	// Text is the source between the braces.
	Text string
}

// Param is a declared parameter.
type Param struct {
	Name    string
	Switch  bool
	Default Node
}

// Source is a stretch of the text, and the line that it starts on, from 1.
type Source struct {
	Text string
	Line int
}

// Chain is pipelines joined by && and ||. Operators[i] follows Pipelines[i].
type Chain struct {
	Pipelines []*Pipeline
	Operators []string
}

// Pipeline is one or more stages joined by |.
type Pipeline struct {
	Stages []Stage
}

// Stage is a command, or the expression that starts a pipeline.
type Stage struct {
	Source
	// Expr is nil for a command.
	Expr Node
	// Dotted marks a command that runs in its caller's scope.
	Dotted bool
	// Words start with the command's name.
	Words     []Node
	Redirects []Redirect
}

// Redirect sends a stream to a file.
type Redirect struct {
	// Stream is '1' to '6', or '*' for all.
	Stream byte
	Append bool
	// To is nil if the stream is merged into another.
	To Node
}

// Parameter is -Name, or -Name:Value.
type Parameter struct {
	Name  string
	Value Node
}

// Form is how a Literal or Template is written.
type Form uint8

// The forms.
const (
	Quoted Form = iota
	Bare
	Number
	// Verbatim is all that follows --%.
	Verbatim
)

// Literal is a constant, with quotes and escapes resolved.
type Literal struct {
	Text string
	Form Form
}

// Template is a string or bare word with variables or subexpressions in it.
type Template struct {
	Parts []Node
	Form  Form
	Text  string
}

// Variable is $Name, or @Name if Splat is set. Name includes any scope or drive.
type Variable struct {
	Name  string
	Splat bool
}

// Group is ( ), $( ) or @( ).
type Group struct {
	Body []Node
	// Plain marks ( ), in which an assignment has a value.
	Plain bool
	// List marks @( ).
	List bool
}

// Array is expressions joined by commas.
type Array struct {
	Items []Node
}

// Table is @{ }.
type Table struct {
	Keys, Values []Node
}

// Type is [Name]. With an Operand it is a cast.
type Type struct {
	Name    string
	Operand Node
}

// Unary is a prefix operator, or ++ or -- on either side.
type Unary struct {
	Operator string
	Operand  Node
}

// Binary is a run of operators of one precedence, in lower case.
// Operators[i] follows Operands[i].
type Binary struct {
	Operands  []Node
	Operators []string
}

// Access is a value followed by members, calls and indexes.
type Access struct {
	Source
	Of    Node
	Steps []Step
}

// Step is .Member, ::Member, either with arguments, or [Index].
type Step struct {
	Member, Index Node
	Call          bool
	Args          []Node
}

// Assign is an assignment. Operator is "=", "+=" and so on.
type Assign struct {
	Target, Value Node
	Operator      string
}

// Clause is a condition, or a switch's pattern, and what it guards. Test is nil
// for else and default.
type Clause struct {
	Test Node
	Body []Node
}

// If is an if statement or the ternary operator.
type If struct {
	Clauses []Clause
}

// Switch is a switch statement.
type Switch struct {
	Subject Node
	// Operator compares the subject with a pattern: -eq, -like or -match.
	Operator string
	Clauses  []Clause
}

// Loop is for, while or do. Any part may be nil.
type Loop struct {
	Start, Test, Next Node
	Body              []Node
}

// Foreach is the foreach statement.
type Foreach struct {
	Variable string
	In       Node
	Body     []Node
}

// Try is a try statement. A trap is one with only a handler.
type Try struct {
	Body, Finally []Node
	Handlers      [][]Node
}

// Function defines a function or a filter.
type Function struct {
	Name string
	Body *Block
}

// Class defines a class.
type Class struct {
	Methods  []*Function
	Defaults []Node
}

// Flow is return, exit, throw, break or continue.
type Flow struct {
	Keyword string
	Value   Node
}
