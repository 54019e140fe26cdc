package transcript

import (
	"bufio"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

// longestRow has room for a prompt with several images. A longer line is lost.
const longestRow = 32 << 20

// reader follows one transcript. That is mostly file contents and tool output,
// which gjson steps over several times faster than encoding/json.
type reader struct {
	visit    func(Entry)
	subagent bool // the whole transcript is a subagent's

	turn    Turn
	lastRow string // its id
}

// read follows one batch of rows while the next is parsed.
func (r *reader) read(file io.Reader) (err error) {
	batches := make(chan []*row)
	go func() {
		err = parseRows(file, batches)
		close(batches)
	}()
	for batch := range batches {
		for _, row := range batch {
			r.add(row)
		}
	}
	return err
}

func parseRows(file io.Reader, batches chan<- []*row) error {
	const batchBytes = 128 << 10
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 64<<10), longestRow)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		size, line, err := bufio.ScanLines(data, atEOF)
		if size == 0 && len(data) == longestRow {
			return len(data), nil, nil // a full buffer would end the scan
		}
		return size, line, err
	})
	var batch []*row
	for size := 0; lines.Scan(); {
		line := lines.Text()
		if start := strings.IndexByte(line, '{'); start >= 0 && gjson.Valid(line[start:]) {
			batch = append(batch, parseRow(line[start:]))
		}
		size += len(line)
		if size > batchBytes {
			batches <- batch
			batch, size = nil, 0
		}
	}
	batches <- batch
	return lines.Err()
}

// row is one line of a transcript. Its texts share the memory of the whole line.
type row struct {
	kind, id, parent, cwd string
	content, attachment   gjson.Result
	origin, promptSource  gjson.Result
	result                gjson.Result // the structured form of a tool's result
	feedback              string       // what the user said on declining a call
	denied                bool         // the call did not run
	subagent, synthetic   bool
}

func parseRow(line string) *row {
	r := new(row)
	for key, value := range gjson.Parse(line).ForEach {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "uuid":
			r.id = value.Str
		case "parentUuid":
			r.parent = value.Str
		case "cwd":
			r.cwd = value.Str
		case "message":
			r.content = value.Get("content")
		case "attachment":
			r.attachment = value
		case "origin":
			r.origin = value
		case "promptSource":
			r.promptSource = value
		case "toolUseResult":
			r.result = value
		case "toolDenialKind":
			r.denied = true
		case "userFeedback":
			r.feedback = value.Str
		case "isSidechain":
			r.subagent = value.Bool()
		case "isMeta", "isCompactSummary":
			r.synthetic = r.synthetic || value.Bool()
		}
	}
	return r
}

func (r *reader) add(row *row) {
	row.subagent = row.subagent || r.subagent
	switch row.kind {
	case "assistant":
		r.addModel(row)
	case "user":
		r.addUser(row)
	case "attachment":
		r.addAttachment(row)
	}
	if row.id != "" && !row.subagent {
		r.lastRow = row.id
	}
}

func (r *reader) addModel(row *row) {
	r.visit(ModelSpoke{})
	for _, block := range row.content.ForEach {
		if id := block.Get("id"); id.Exists() {
			r.start(id.Str, block, row)
		} else if text := block.Get("text"); text.Exists() && !row.subagent {
			r.turn.Message = text.Str
		}
	}
}

func (r *reader) addUser(row *row) {
	isResult := row.result.Exists()
	if row.content.IsArray() {
		for _, block := range row.content.ForEach {
			if id := block.Get("tool_use_id"); id.Exists() {
				isResult = true
				r.finish(id.Str, block, row)
			}
		}
	}
	if isResult || row.subagent {
		return
	}
	text := promptText(row)
	if text != "" || row.promptSource.Exists() { // Claude Code starts turns of its own too
		r.giveUpWaiting()
		r.turn.Message = ""
	}
	if text != "" {
		r.visit(Prompt{Text: text, Parent: strings.Clone(row.parent), Rewound: row.parent != r.lastRow})
	}
}

// promptText is "" for a row that Claude Code wrote in the user's name.
func promptText(row *row) string {
	if row.synthetic || !isHuman(row.origin) || row.promptSource.Str == "system" {
		return ""
	}
	text, isCommand := typedText(row.content)
	if !row.promptSource.Exists() && !row.origin.Exists() && !isCommand {
		return ""
	}
	return text
}

func (r *reader) addAttachment(row *row) {
	if row.subagent {
		return
	}
	a := row.attachment
	switch a.Get("type").Str {
	case "nested_memory":
		r.visit(Instructions{Path: strings.Clone(a.Get("path").Str)})
	case "queued_command": // typed while the model was working
		mode := a.Get("commandMode")
		isPrompt := !mode.Exists() || mode.Str == "prompt"
		text, _ := typedText(a.Get("prompt"))
		if text != "" && isPrompt && isHuman(a.Get("origin")) && !a.Get("isMeta").Bool() {
			r.visit(Prompt{Text: text})
		}
	}
}

// isHuman holds unless the origin names another sender, such as a background task.
func isHuman(origin gjson.Result) bool {
	kind := origin.Get("kind")
	return !kind.Exists() || kind.Str == "human"
}
