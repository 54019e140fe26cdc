//go:build unix

package inline_test

import (
	"testing"

	"hookbelt/internal/dev/guardtest"
	"hookbelt/internal/dev/oracletest"
)

// Each program writes files under log/, and mentions others in strings and comments.
var harmless = map[string]string{
	"python3": `
import os, subprocess as sp
from pathlib import Path
def make(name, folder="log"):  # open('log/comment', 'w')
    with open(os.path.join(folder, name), "w") as f:
        f.write("""open('log/string', 'w')""")
for n in ["a", 'b\x63']:
    make(f"{n}-{{x}}")
make(name="%s.%s" % ("d", "txt"))
(Path.cwd() / "log" / r"e\n").touch()
sp.run(["touch", "f g"], cwd="log")
os.chdir("log"); os.system("touch " + " ".join(["h", "i"]))`,
	"node": `
const {writeFileSync: put} = require("node:fs"), cp = require('child_process'), path = require('path')
const make = name => put(path.join("log", name), "put('log/string', '')") // put('log/comment', '')
for (const n of ['a', "b"]) make(` + "`${n}-${'x'}`" + `);
['c', 'd'].forEach(make)
/* put('log/block', '') */ cp.execFileSync("touch", ["e f"], {cwd: "log"})
if (/put\('log/.test("")) {}`,
	"perl": `
my $dir = 'log'; # open(F, '>log/comment')
for my $n (qw(a b)) { open my $f, '>', "$dir/${n}-x" or die; print $f q{open(F, '>log/string')} }
open(G, ">>$dir/" . 'c$d');
print <<'TEXT';
open(F, '>log/document')
TEXT
system 'touch', "$dir/e f"; qx{touch $dir/g};`,
	"ruby": `
require 'fileutils'
dir = 'log' # File.write('log/comment', '')
%w[a b].each do |n|
  File.write "#{dir}/#{n}-x", %q(File.write('log/string', ''))
end
FileUtils.touch File.join(dir, 'c#{d}')
system('touch', 'e f', chdir: dir)`,
	"php": `<?php
$dir = 'log'; // touch('log/comment');
foreach (array('a', "b") as $n) { file_put_contents("$dir/{$n}-x", "touch('log/string')"); }
function make($name) { touch('log/' . $name); }
make('c$d'); exec(sprintf('touch %s/e', $dir));`,
}

func TestInterpretersAgree(t *testing.T) {
	for interpreter, code := range harmless {
		t.Run(interpreter, func(t *testing.T) {
			w := guardtest.Empty(t)
			w.UseTool(interpreter)
			oracletest.Agree(t, w, hereDocument(interpreter, code))
		})
	}
	w := guardtest.Empty(t)
	oracletest.Agree(t, w, `awk -v d=log 'BEGIN {f = d "/a"; print "x > y" > f; system("touch " d "/b"); print "touch log/c" | "sh"}'`)
}
