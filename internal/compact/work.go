package compact

import (
	"cmp"
	"slices"
	"strconv"

	"hookbelt/internal/host/toolcall"
	"hookbelt/internal/host/transcript"
	"hookbelt/internal/secrets/outline"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// work is what the model's tool calls achieved, oldest first.
type work struct {
	edited  []string
	commits []string
	tasks   []toolcall.Task
	failure failure

	created int // tasks
}

// failure is the last command that failed and has not passed since. Its output is
// never given back.
type failure struct {
	command    string
	powerShell bool
	exitCode   int
}

func (w *work) add(c transcript.Call) {
	switch {
	case c.Outcome == transcript.Stopped:
	case c.RunsCommand():
		w.noteCommand(c)
	case c.Outcome == transcript.Failed:
	case c.Kind == toolcall.Write || c.Kind == toolcall.Edit || c.Kind == toolcall.EditCell:
		w.noteEdit(c.Cwd, c.Path)
	default:
		w.noteTasks(c)
	}
}

func (w *work) noteEdit(cwd, path string) {
	if path != "" {
		w.edited = remember(w.edited, fspath.Join(fspath.Clean(cwd), path))
	}
}

func (w *work) noteCommand(c transcript.Call) {
	if c.Outcome == transcript.Unanswered {
		return
	}
	w.noteWrites(c) // a failure is often that of a test after the write
	w.noteCommits(c)
	switch {
	case c.Subagent:
	case c.Outcome == transcript.Failed:
		w.failure = failure{c.Command, c.Kind == toolcall.PowerShell, toolcall.ExitCode(c.Output())}
	case c.Command == w.failure.command:
		w.failure = failure{}
	}
}

// noteWrites takes the files that a command put the model's own text in.
func (w *work) noteWrites(c transcript.Call) {
	powerShell := c.Kind == toolcall.PowerShell
	if !powerShell && !wordlist.ContainsAny(c.Command, "<<", "echo ", "printf ", "sed ", "perl ") {
		return // as most commands do, which keeps a long transcript quick
	}
	for _, path := range outline.Of(c.Command, powerShell).Files {
		w.noteEdit(c.Cwd, path)
	}
}

func (w *work) noteTasks(c transcript.Call) {
	if task, ok := c.AddedTask(); ok {
		w.created++
		task.ID = cmp.Or(c.NewTaskID(), strconv.Itoa(w.created))
		w.tasks = remember(w.tasks, task)
	}
	if update, ok := c.UpdatedTask(); ok {
		w.updateTask(update)
	}
	if tasks, ok := c.TaskList(); ok && !c.Subagent { // a subagent has a list of its own
		w.tasks = tasks
	}
}

// updateTask keeps a completed task, since it can be opened again.
func (w *work) updateTask(update toolcall.Task) {
	if i := slices.IndexFunc(w.tasks, func(t toolcall.Task) bool { return t.ID == update.ID }); i >= 0 {
		t := &w.tasks[i]
		t.Subject = cmp.Or(update.Subject, t.Subject)
		t.Status = cmp.Or(update.Status, t.Status)
	}
	if len(w.tasks) > kept {
		w.tasks = slices.DeleteFunc(w.tasks, toolcall.Task.Closed)
	}
}
