package compact

import (
	"slices"
	"strings"

	"hookbelt/internal/host/transcript"
	"hookbelt/internal/sys/wordlist"
)

// noteCommits records the commits that a shell command made. They come from
// this session's transcript and not from git log, which also has other people's.
func (w *work) noteCommits(c transcript.Call) {
	verbs := []string{"commit", "cherry-pick", "revert"}
	if !wordlist.ContainsAny(c.Command, verbs...) {
		return
	}
	args, ok := gitCall(c.Command, verbs)
	if !ok {
		return
	}
	text := c.Output()
	made := reportedCommits(text)
	firstLine, _, _ := strings.Cut(args, "\n")
	if len(made) == 0 && c.Outcome == transcript.Succeeded && !strings.Contains(firstLine, "--dry-run") && !strings.Contains(text, "nothing to commit") {
		if subject := messageSubject(args); subject != "" { // git commit -q
			made = append(made, subject)
		}
	}
	if len(made) > 0 && len(w.commits) > 0 && slices.Contains(strings.Fields(firstLine), "--amend") {
		w.commits = w.commits[:len(w.commits)-1]
	}
	for _, commit := range made {
		w.commits = remember(w.commits, strings.Clone(commit))
	}
}

// gitCall finds a git command with one of the verbs, and returns the text from
// its arguments on.
func gitCall(command string, verbs []string) (args string, ok bool) {
	for rest := command; rest != ""; {
		end := strings.IndexAny(rest, ";&|(\n")
		if end < 0 {
			end = len(rest) - 1
		}
		fields := strings.Fields(strings.TrimRight(rest[:end+1], ";&|("))
		for len(fields) > 0 && (strings.Contains(fields[0], "=") || fields[0] == "then" || fields[0] == "do") {
			fields = fields[1:]
		}
		if verb := gitVerb(fields); slices.Contains(verbs, verb) {
			_, args, _ = strings.Cut(rest, " "+verb)
			return args, true
		}
		rest = rest[end+1:]
	}
	return "", false
}

func gitVerb(fields []string) string {
	if len(fields) == 0 || fields[0] != "git" && !strings.HasSuffix(fields[0], "/git") {
		return ""
	}
	for i := 1; i < len(fields); i++ {
		if fields[i] == "-C" || fields[i] == "-c" {
			i++
		} else if fields[i][0] != '-' {
			return fields[i]
		}
	}
	return ""
}

// reportedCommits reads git's "[main 448efbb] Subject" as "448efbb Subject".
func reportedCommits(output string) (commits []string) {
	for line := range strings.Lines(output) {
		label, subject, ok := strings.Cut(line, "] ")
		if !ok || !strings.HasPrefix(label, "[") {
			continue
		}
		hash := label[strings.LastIndexByte(label, ' ')+1:]
		if len(hash) >= 7 && strings.Trim(hash, "0123456789abcdef") == "" {
			commits = append(commits, hash+" "+strings.TrimSpace(subject))
		}
	}
	return commits
}

// messageSubject is the first line of a -m message, given in quotes or through
// a here-document.
func messageSubject(args string) string {
	line, following, _ := strings.Cut(args, "\n")
	if strings.Contains(line, "<<") {
		subject, _, _ := strings.Cut(following, "\n")
		return strings.TrimSpace(subject)
	}
	for field := range strings.FieldsSeq(line) {
		if field != "--message" && (field[0] != '-' || !strings.HasSuffix(field, "m") || strings.HasPrefix(field, "--")) {
			continue
		}
		_, message, _ := strings.Cut(line, " "+field+" ")
		end := " "
		if message != "" && (message[0] == '"' || message[0] == '\'') {
			end, message = message[:1], message[1:]
		}
		subject, _, _ := strings.Cut(message, end)
		return subject
	}
	return ""
}
