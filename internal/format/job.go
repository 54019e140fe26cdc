package format

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"hookbelt/internal/config"
	"hookbelt/internal/format/fmttool"
	"hookbelt/internal/format/pending"
	"hookbelt/internal/host/hook"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo"
)

// job is the formatting of one file.
type job struct {
	change
	name string // as it is shown
	tool *fmttool.Choice
	call *hook.Input
	// onDisk is the file as the call left it.
	onDisk string
	mode   fs.FileMode
	// wanted is set once the file has proved to be one that should be formatted.
	wanted bool
}

func (j *job) do(ctx context.Context) error {
	data, err := files.Read(j.path, fmttool.MaxFile)
	if err != nil {
		return nil
	}
	info, err := os.Stat(j.path)
	if err != nil || j.mayWrite() && j.retired() {
		return nil
	}
	j.onDisk, j.mode = string(data), info.Mode()
	now := normalize(j.onDisk)
	if !isPlainText(now) || isHandsOff(now, fmttool.Kind(j.path), j.tool.Custom) {
		return nil
	}
	before, known := j.earlier(now)
	if before = normalize(before); !known {
		before = now // no line counts as edited, but the syntax is still checked
	} else if before == now {
		return nil
	}
	if j.wanted = !fmttool.Ignored(ctx, j.path); !j.wanted || j.tool.Program == nil {
		return nil
	}
	if note := pending.Take(j.call.SessionID, j.brokenKey(before)); len(note) == 1 {
		before = note[0].Text
	}

	result, err := formatEdit(ctx, j.run, before, now)
	if syntax, ok := errors.AsType[*syntaxError](err); ok {
		j.afterSyntaxError(ctx, syntax, before, now)
	}
	if err != nil || result == now {
		return err
	}
	return j.save(restore(j.onDisk, result))
}

// save tells undo of the replacement, so that a file that the session made
// stays its own although it is now another inode.
func (j *job) save(text string) error {
	if config.Undo.On() {
		key := j.call.ToolUseID + " format " + j.path
		undo.Expect(j.call.SessionID, key, []string{j.path})
		defer undo.Confirm(j.call.SessionID, key)
	}
	return replace(j.path, j.onDisk, text)
}

// afterSyntaxError keeps the text from before the file broke, so that the edit
// that mends it is formatted together with this one.
func (j *job) afterSyntaxError(ctx context.Context, e *syntaxError, before, now string) {
	pending.Hold(j.call.SessionID, j.brokenKey(now), j.call.Project(), pending.File{Path: j.path, Text: before})
	if e.line == 0 && len(j.tool.ExplainArgs) > 0 {
		if out, err := execute(ctx, j.tool, j.tool.ExplainArgs, ""); err == nil {
			if located := diagnose(out.stderr+out.stdout, j.path); located != nil {
				*e = *located
			}
		}
	}
}

func (j *job) brokenKey(text string) string { return j.path + "\x00" + text }

// run formats a text as if it were the job's file. The result is the text
// itself if the tool ignores the file.
func (j *job) run(ctx context.Context, text string) (string, error) {
	result, err := j.runOnce(ctx, text)
	if err != nil || result == text {
		return result, err
	}
	was, is := countLetters(text), countLetters(result)
	if j.tool.Linter && was.ascii != is.ascii {
		return text, nil // it fixed more than the layout
	}
	if err := was.checkKeptIn(is); err != nil {
		return "", err
	}
	// A banner or a log line among the output would be printed a second time.
	if is.total > was.total {
		if again, err := j.runOnce(ctx, result); err != nil || countLetters(again).total > is.total {
			return "", errors.New("printed more than the formatted text")
		}
	}
	return result, nil
}

func (j *job) runOnce(ctx context.Context, text string) (string, error) {
	out, err := execute(ctx, j.tool, j.tool.Args, text)
	empty := strings.TrimSpace(out.stdout) == ""
	switch {
	case j.wroteInPlace(out, err):
		return "", j.takeBack()
	case err != nil:
		return "", err
	case j.mayWrite() && !holds(j.path, j.onDisk):
		return "", context.Canceled // a second edit has landed
	case j.tool.Declines != "" && strings.Contains(out.stderr, j.tool.Declines):
		return text, nil
	case out.code != 0 && (!j.tool.Linter || out.code != 1 || empty):
		return "", out.failure(j.path)
	case empty && j.tool.MuteIfIgnored:
		return text, nil
	case empty:
		return "", errors.New("printed nothing; a formatter must read standard input and print the result")
	case out.unread:
		return "", errors.New("did not read its input; a formatter must take the text on standard input")
	}
	result := normalize(out.stdout)
	if !isPlainText(result) {
		return "", errors.New("printed something other than UTF-8 text")
	}
	return result, nil
}
