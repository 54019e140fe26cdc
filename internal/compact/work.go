package compact

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hookbelt/internal/secrets/outline"
	"hookbelt/internal/sys/fspath"
)

// work is what the model's tool calls achieved, oldest first.
type work struct {
	edited  []string
	commits []string
	tasks   []task
	failure failure

	calls   map[string]call // awaiting their results, by id
	started int
	created int // tasks
}

type task struct{ id, subject, status string }

// failure is the last command that failed and has not passed since.
type failure struct {
	command node
	status  string
}

type call struct {
	tool      string
	input     node // for an edit, the path; for a shell, the command
	cwd       string
	number    int
	sidechain bool
}

// start notes a call. It counts once its result shows that it ran.
func (w *work) start(block node, r *row) {
	var id, name, input node
	block.members(func(key, value node) {
		switch string(key) {
		case "id":
			id = value
		case "name":
			name = value
		case "input":
			input = value
		}
	})
	c := call{tool: name.text(), number: w.started, sidechain: r.sidechain}
	switch c.tool {
	case "Edit", "MultiEdit", "Write":
		input, c.cwd = input.get("file_path"), r.cwd.text()
	case "NotebookEdit":
		input, c.cwd = input.get("notebook_path"), r.cwd.text()
	case "Bash", "PowerShell":
		input, c.cwd = input.get("command"), r.cwd.text()
	case "TaskCreate", "TaskUpdate", "TodoWrite", "AskUserQuestion":
	default:
		return
	}
	const mostAtOnce = 64
	if _, reused := w.calls[id.text()]; reused || len(w.calls) >= mostAtOnce {
		w.flush()
	}
	c.input = bytes.Clone(input)
	w.calls[id.text()] = c
	w.started++
}

// finish applies a call's result, and returns the tool's name if it was noted.
func (w *work) finish(id string, block node, r *row) string {
	c, ok := w.calls[id]
	if !ok {
		return ""
	}
	delete(w.calls, id)
	failed := block.get("is_error").isTrue()
	switch {
	case r.denial != nil:
	case c.tool == "Bash" || c.tool == "PowerShell":
		w.ran(c, block.get("content"), failed)
	case !failed && string(r.result.get("success")) != "false":
		w.apply(c, r.result)
	}
	return c.tool
}

// flush applies the calls whose results were never written.
func (w *work) flush() {
	if len(w.calls) == 0 {
		return
	}
	for _, c := range slices.SortedFunc(maps.Values(w.calls), func(a, b call) int { return a.number - b.number }) {
		w.apply(c, nil)
	}
	clear(w.calls)
}

func (w *work) apply(c call, result node) {
	switch c.tool {
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		if path := c.input.text(); path != "" {
			w.noteEdit(c.cwd, path)
		}
	case "TaskCreate":
		w.created++
		id := cmp.Or(result.get("task").get("id").text(), strconv.Itoa(w.created))
		w.tasks = remember(w.tasks, task{id, c.input.get("subject").text(), "pending"})
	case "TaskUpdate":
		w.updateTask(c.input)
	case "TodoWrite":
		if !c.sidechain { // a subagent has a list of its own
			w.replaceTasks(c.input.get("todos"))
		}
	}
}

func (w *work) noteEdit(cwd, path string) {
	w.edited = remember(w.edited, fspath.Join(fspath.Clean(cwd), path))
}

// noteWrites takes the files that a command put the model's own text in.
func (w *work) noteWrites(c call) {
	has := func(sign string) bool { return bytes.Contains(c.input, []byte(sign)) }
	of := outline.Shell
	if c.tool == "PowerShell" {
		of = outline.PowerShell
	} else if !has("<<") && !has(`\u003c`) && !has("echo ") && !has("printf ") && !has("sed ") && !has("perl ") {
		return // as most commands do, which keeps a long transcript quick
	}
	for _, path := range of(c.input.text()).Files {
		w.noteEdit(c.cwd, path)
	}
}

// updateTask keeps a completed task, since it can be opened again.
func (w *work) updateTask(input node) {
	id := strings.Trim(string(input.get("taskId")), `"`)
	if i := slices.IndexFunc(w.tasks, func(t task) bool { return t.id == id }); i >= 0 {
		t := &w.tasks[i]
		t.subject = cmp.Or(input.get("subject").text(), t.subject)
		t.status = cmp.Or(input.get("status").text(), t.status)
	}
	if len(w.tasks) > kept {
		w.tasks = slices.DeleteFunc(w.tasks, task.closed)
	}
}

func (t task) closed() bool { return t.status != "pending" && t.status != "in_progress" }

func (w *work) replaceTasks(todos node) {
	w.tasks = nil
	for todo := range todos.items() {
		w.tasks = remember(w.tasks, task{"", todo.get("content").text(), todo.get("status").text()})
	}
}

func (w *work) ran(c call, content node, failed bool) {
	for block := range content.items() {
		content = block.get("text")
		break
	}
	if !failed || !wasStopped(content) { // a failure is often that of a test after the write
		w.noteWrites(c)
	}
	if bytes.Contains(c.input, []byte("git")) {
		w.noteCommits(c.input, content, failed)
	}
	switch {
	case c.sidechain:
	case failed && !wasStopped(content):
		w.failure = failure{c.input, exitStatus(content)}
	case !failed && bytes.Equal(c.input, w.failure.command):
		w.failure = failure{}
	}
}

// wasStopped tells a call that never ran to its end from one that failed, in
// transcripts that have no field for it.
func wasStopped(output node) bool {
	for _, start := range [...]string{
		`"<tool_use_error>`, `"\u003ctool_use_error`, `"The user doesn't`, `"[Request interrupted`, `"PreToolUse`, `"Permission to use`,
	} {
		if bytes.HasPrefix(output, []byte(start)) {
			return true
		}
	}
	return false
}

// exitStatus is "exit code 2", or "". The output itself is never given back.
func exitStatus(output node) string {
	rest, ok := bytes.CutPrefix(output, []byte(`"Exit code `))
	if !ok {
		return ""
	}
	return "exit code " + string(rest[:len(rest)-len(bytes.TrimLeft(rest, "0123456789"))])
}
