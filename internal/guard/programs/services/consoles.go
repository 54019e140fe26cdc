package services

import (
	"slices"
	"strings"

	"hookbelt/internal/guard/command"
	"hookbelt/internal/guard/lang/inline"
	"hookbelt/internal/guard/lang/inline/lexer"
	"hookbelt/internal/guard/lang/sql"
)

// console follows code that runs with the application's database open.
func (r request) console(language lexer.Language, code, files []command.Word) (out command.Stream) {
	for name, text := range r.scripts(code, files) {
		at := r
		if name != "" {
			at.Call = r.Inside(name, 0)
		}
		run := &sqlRun{request: at, session: sql.Session{Dialect: sql.Postgres}}
		var others []string
		console := inline.Console{
			Language: language,
			SQL:      func(statement string) { run.session.Run(statement, "") },
			Lose:     func(what string) { others = append(others, what) },
		}
		out = out.Then(console.Run(at.Call, text))
		if language == lexer.Ruby && !outsideTests(r) {
			continue
		}
		run.report(false)
		for _, what := range others {
			at.Hazard(&dbDestroy, what)
		}
	}
	return out
}

func mongo(r request) command.Stream {
	files := r.Values("-f --file")
	for _, operand := range r.Operands {
		if strings.HasSuffix(operand.Text, ".js") {
			files = append(files, operand)
		}
	}
	return r.console(lexer.JavaScript, r.Values("--eval"), files)
}

func railsRunner(r request) command.Stream {
	code := slices.DeleteFunc(r.operands(), func(w command.Word) bool { return w.Text == "-" })
	if len(code) > 0 && strings.HasSuffix(code[0].Text, ".rb") {
		return r.console(lexer.Ruby, nil, code[:1])
	}
	return r.console(lexer.Ruby, code, nil)
}

func pythonShell(r request) command.Stream {
	return r.console(lexer.Python, r.Values("-c --command"), nil)
}

func tinker(r request) command.Stream {
	return r.console(lexer.PHP, r.Values("--execute"), r.operands())
}

// evalPHP is for WordPress and Drupal, whose code is an operand.
func evalPHP(r request) command.Stream { return r.console(lexer.PHP, r.operands(), nil) }
