package oracletest

import (
	"math/rand/v2"
	"strings"
)

// Grammar generates scripts that delete and overwrite files, to be really run in a
// scratch folder. They can name nothing outside that folder, and every addition must
// keep it so:
//
//   - No script or file name holds an absolute path, "..", "~" or a pattern such
//     as ".*" that could match "..". No file name holds "$".
//   - No slash follows an expansion or a blank, so no field can start with one.
//   - No operator takes the start off a path, unless it takes every slash too.
//   - cd goes only to a folder that is written out.
type Grammar struct {
	*rand.Rand
	Zsh bool
}

// names are awkward together: split, unquoted or taken as a pattern, one becomes another.
var names = []string{
	"a", "b.txt", "a b.txt", "a.txt", "a.md", "a.txt.bak", "A.TXT", "i", "[id]", "*.md", "it's.txt", `a\b`, "ab", "é.txt", "{a,i}",
	".hidden", "1.csv", "12.csv", "a\nb.txt", "src/a.txt", "src/b.txt", "src/c d.md", "src/c", "d.md", "src/deep/a.txt", "src/.hidden",
	"my/a.md", "my docs/a.md", "my docs/e.txt", "docs/e.txt", "app/[id]/page.md", "app/d/page.md",
}

// Files picks the files that the folder starts with.
func (g Grammar) Files() (files []string) {
	for _, name := range names {
		if g.IntN(4) > 0 {
			files = append(files, name)
		}
	}
	return files
}

// Script is one to three steps, of which any may fail.
func (g Grammar) Script() string {
	script := g.step()
	for range max(g.IntN(4)-1, 0) {
		script = g.pick(g.step(), g.step(), g.prelude()) + g.pick("; ", "\n", " && ", " || ") + script
	}
	if g.Zsh {
		return g.pick("", "setopt extendedglob\n") + script
	}
	return g.pick("", "shopt -s extglob\n", "shopt -s globstar\n", "shopt -s nullglob\n", "shopt -s dotglob\n") + script
}

func (g Grammar) pick(options ...string) string { return options[g.IntN(len(options))] }

// either picks by the shell.
func (g Grammar) either(bash, zsh string) string {
	if g.Zsh {
		return zsh
	}
	return bash
}

func (g Grammar) folder() string {
	return g.pick("src", "src/deep", "my", "'my docs'", "docs", "app", "missing")
}

// name is a file's name, quoted in some way or not at all.
func (g Grammar) name() string {
	name := g.pick(names...)
	if strings.ContainsAny(name, "'\n") {
		return `"` + name + `"`
	}
	escaped := strings.NewReplacer(" ", `\ `, `\`, `\\`, "[", `\[`, "*", `\*`, "{", `\{`).Replace(name)
	return g.pick(name, "'"+name+"'", `"`+name+`"`, escaped, "./"+escaped, "$'"+strings.ReplaceAll(name, `\`, `\\`)+"'")
}

func (g Grammar) wildcard() string {
	plain := g.pick("*", "*.txt", "*.md", "a*", "?", "[ab]*", "[!a]*.txt", "[[:upper:]]*", ".h*", "src/*", "*/*.md", "*/a.*", "my*/*",
		"**/*.txt", "*.{md,csv}", "'a '*", "app/[id]/*", "*/", "?.txt")
	special := g.either(g.pick("@(a|b).txt", "!(a*)", "+([0-9]).csv"),
		g.pick("(a|b).txt", "*(.)", "*(D)", "*.md(N)", "src/*(.D)", "**/*(.)", "*.bak(:r)", "*/*.md(:h)", "<1-9>.csv", "^a*", "src/^a.txt", "[0-9]##.csv", "(#i)a.txt"))
	return g.pick(plain, plain, plain, special)
}

func (g Grammar) search() string {
	return "find " + g.pick(".", ".", g.folder()) + " " + g.pick("-type f", "-name '*.txt'", "-name '*.md'", "-name '* *'", "-iname 'a*' -type f", "-maxdepth 1 -type f")
}

// listing is a command that prints names.
func (g Grammar) listing() string {
	return g.pick(g.search(), g.search(), g.search()+g.pick(" | sort", " | grep -v deep", " | head -3"), "ls", "ls -d "+g.wildcard(), "ls *.txt",
		"echo "+g.operand(), `printf '%s\n' `+g.operand()+" "+g.name())
}

func (g Grammar) operand() string {
	return g.pick(g.name(), g.name(), g.wildcard(), g.wildcard(), g.folder())
}

// use is a word made from the variable f.
func (g Grammar) use() string {
	special := g.either(g.pick(`"${f,,}"`, `"${f// /_}"`), g.pick("$f:h", "$f:t", "$f:r", `"$f:r.md"`, "${f:t:r}", "${f:l}", "${=f}", "$f:a"))
	return g.pick(`"$f"`, `"$f"`, "$f", `"$f.bak"`, `"${f%.txt}.md"`, `"${f##*/}"`, "${f%.*}", `"$(basename "$f")"`, `"$(dirname "$f")"`, `docs/"${f##*/}"`, special, special)
}

// action is a command that harms what a word names, or writes over other.
func (g Grammar) action(word, other string) string {
	return g.pick("rm "+word, "rm -f -- "+word, "rm -rf "+word, "mv "+word+" "+other, "mv "+word+" "+other, "cp "+word+" "+other,
		"echo new > "+word, "echo new | tee "+word)
}

func (g Grammar) destination() string { return g.pick(g.name(), g.folder(), g.folder()+"/", "new") }

func (g Grammar) body() string {
	return g.pick(g.action(g.use(), g.destination()), g.action(`"$f"`, g.use()), `[ -f "$f" ] && `+g.action(g.use(), g.destination()))
}

func (g Grammar) step() string {
	each := g.pick("rm -rf {}", "mv {} "+g.destination(), "cp {} {}.bak", "rm -f {}.bak", `sh -c 'rm -f $1' sh {}`)
	return g.pick(
		g.action(g.operand(), g.destination()),
		g.action(g.operand(), g.destination()),
		g.action(g.pick("$("+g.listing()+")", `"$(echo `+g.name()+`)"`), g.destination()),
		g.listing()+" | xargs "+g.pick("rm -f", "rm -rf", "-n 1 rm -f", "-I {} "+each),
		"echo "+g.name()+" "+g.destination()+" "+g.name()+" "+g.name()+" | xargs -n 2 mv",
		g.search()+g.pick(" -delete", " -print0 | xargs -0 rm -f", " -exec rm -f {} +", " -exec "+each+` \;`),
		"for f in "+g.pick(g.wildcard(), g.name()+" "+g.name(), "$("+g.listing()+")")+"; do "+g.body()+"; done",
		g.listing()+" | while "+g.pick("read f", "read -r f", "IFS= read -r f")+"; do "+g.body()+"; done",
		"{ f="+g.pick(`"`+g.pick(names...)+`"`, "'*.txt'")+"; "+g.body()+"; }",
		"{ all="+g.pick("$("+g.listing()+"); rm -f $all", "("+g.operand()+" "+g.name()+"); rm -f "+g.pick(`"${all[@]}"`, "${all[@]}"))+"; }",
	)
}

// prelude is a step that changes what later ones mean, if it works.
func (g Grammar) prelude() string {
	return g.pick("cd "+g.folder(), "false", "mkdir new", "test -e "+g.name(), "cp -R "+g.folder()+" new", "mv "+g.folder()+" "+g.destination())
}
