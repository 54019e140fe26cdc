package compact

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"hookbelt/internal/dev/hooktest"
	"hookbelt/internal/host/hook"
)

func TestBriefFitsAtWholeItems(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	scripts := []string{"word ", "語", "😀", "слово\n", "never "}
	text := func() string {
		return "«" + strings.Repeat(scripts[random.IntN(len(scripts))], random.IntN(1<<random.IntN(13))) + "x»"
	}
	for range 60 {
		var r requests
		var files []file
		r.add("first"+text(), false)
		for i := range random.IntN(40) {
			r.add(text(), random.IntN(9) == 0)
			files = append(files, file{fmt.Sprint(i), text()})
		}
		r.add("last"+text(), false)
		var b brief
		b.addPinned("pinned"+text(), files[:len(files)/4])
		b.addRequests(&r)
		b.addFiles(folderRules, files)

		got := b.fit(hook.MaxContext)
		if n := len(utf16.Encode([]rune(got))); n > hook.MaxContext || !utf8.ValidString(got) {
			t.Fatalf("%d characters, valid: %v", n, utf8.ValidString(got))
		}
		if strings.Count(got, "«") != strings.Count(got, "»") {
			t.Fatalf("an item lost an end:\n%s", got)
		}
		expect(t, got, "pinned«", "[first request] first«", "[current request] last«")
	}
}

func TestNoteFitsItsRoom(t *testing.T) {
	var b brief
	for k := range b.lacks {
		b.lacks[k] = true
	}
	if n := size(b.note()); n > noteRoom {
		t.Errorf("the longest note has %d characters", n)
	}
}

func TestShortenedLinesStayJSON(t *testing.T) {
	for offset := range 12 {
		line := `{"a":"` + strings.Repeat("x", offset) + strings.Repeat(`\u00e9\"\\`, lineBuffer/8) + `","b":"kept"}`
		hooktest.Must(t, eachLine(strings.NewReader(line), func(n node) {
			if !json.Valid(n) || len(n) > 2*longestString || !n.get("b").is("kept") {
				t.Errorf("at offset %d the line ends %q", offset, n[len(n)-40:])
			}
		}))
	}
}

// FuzzRow holds node to encoding/json, and feeds a session whatever it gets.
func FuzzRow(f *testing.F) {
	f.Add([]byte(`{"type":"user","promptSource":"typed","message":{"content":"a\\\"b\\"}}`))
	f.Add([]byte(` { "a" : [ 1 , {"b":"]"} ] , "c" : true , "e":"a\n\"\\\t", "d":"\ud83d\ude00" }` + "\r"))
	f.Add([]byte(`{"type":"assistant","message":{"content":[{"id":"1","name":"Bash","input":{"command":"git commit -m 'a"}}]}}
{"type":"user","message":{"content":[{"tool_use_id":"1","content":"[a 1234567] b"}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := newSession()
		hooktest.Must(t, eachLine(bytes.NewReader(data), func(line node) { s.add(line, false) }))

		var want map[string]json.RawMessage
		if json.Unmarshal(data, &want) != nil || !utf8.Valid(data) {
			return
		}
		got := map[string]node{}
		node(data).members(func(key, value node) { got[node(`"`+string(key)+`"`).text()] = bytes.TrimSpace(value) })
		for key, value := range want {
			if !bytes.Equal(got[key], value) {
				t.Errorf("%q is %s, want %s", key, got[key], value)
			}
			var text string
			if json.Unmarshal(value, &text) == nil && got[key].text() != text {
				t.Errorf("%s reads as %q", value, got[key].text())
			}
		}
	})
}
