package protect

import (
	"path"
	"slices"
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// Build output, by name. The sure names are never anything else. The usual
// names are build output only if git ignores them too.
const (
	sureFolders = "node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .hypothesis .ipynb_checkpoints .venv " +
		".next .nuxt .svelte-kit .turbo .parcel-cache .vite .astro .docusaurus .angular .nyc_output .sass-cache bower_components " +
		".gradle .dart_tool .zig-cache zig-cache .stack-work dist-newstyle cmakefiles deriveddata .pnpm-store .eggs"
	sureFiles   = ".ds_store thumbs.db .eslintcache .stylelintcache cmakecache.txt"
	sureEndings = ".pyc .pyo .tsbuildinfo .egg-info"

	usualFolders = "dist build target out obj coverage htmlcov venv _build .build _site .cache .output tmp temp .tmp logs log " +
		"__generated__ pods .terraform .serverless cdk.out .expo .vercel .netlify .nx .yarn .direnv .bundle storybook-static " +
		"playwright-report test-results testresults blob-report zig-out .pixi .vs .cxx .swc .react-router .contentlayer " +
		".open-next elm-stuff jspm_packages .benchmarks .externalnativebuild"
	// wholeFolders hold sources just as often, so they count only where git
	// ignores the whole folder.
	wholeFolders  = "bin lib es esm cjs umd types typings vendor deps gen generated cache public site debug release"
	usualPrefixes = "cmake-build- bazel- build- dist- .coverage"
	usualEndings  = ".log .o .a .lib .so .dylib .dll .exe .pdb .class .jar .war .whl .wasm .map .d .rlib .beam .elc .hi .gcda .gcno " +
		".test .out .prof .coverprofile .lcov .tmp .pid .swp .cache .aux .toc .vsix"
)

// SureOutput reports whether any segment of a path is unmistakably build
// output, as node_modules is.
func SureOutput(p string) bool {
	for name := range strings.SplitSeq(strings.ToLower(p), "/") {
		if wordlist.Has(sureFolders, name) || wordlist.Has(sureFiles, name) || wordlist.Has(sureEndings, path.Ext(name)) {
			return true
		}
	}
	return false
}

// UsualOutput reports whether a relative path is named as build output often is,
// or lies in a folder that is.
func UsualOutput(rel string) bool {
	return slices.ContainsFunc(strings.Split(rel, "/"), UsualFolder) || OutputFile(path.Base(rel)) || IsLog(rel)
}

// UsualFolder reports whether a folder's name is one that build output often has, as
// dist does. Most endings of files say nothing of a folder: main.d is output, conf.d is not.
func UsualFolder(name string) bool {
	name = strings.ToLower(name)
	for prefix := range strings.SplitSeq(usualPrefixes, " ") {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return wordlist.Has(usualFolders, name) || wordlist.Has(".tmp .cache .out", path.Ext(name)) || SureOutput(name)
}

// OutputFolder is UsualFolder for the name of a folder that git ignores whole.
func OutputFolder(name string) bool { return wordlist.Has(wholeFolders, strings.ToLower(name)) }

// IsLog reports whether a path names a log file, rotated or not.
func IsLog(p string) bool {
	p = strings.ToLower(p)
	name := path.Base(p)
	_, rotation, rotated := strings.Cut(name, ".log.")
	return strings.HasSuffix(name, ".log") || name == "nohup.out" || strings.HasPrefix(p, "/var/log/") ||
		rotated && strings.Trim(rotation, "0123456789-.gz") == ""
}

// OutputFile reports whether a file's name is one that build output often has, as app.o does.
func OutputFile(name string) bool {
	name = strings.ToLower(name)
	return wordlist.Has(usualEndings, path.Ext(name)) || IsLog(name) || strings.HasPrefix(name, ".coverage") && name != ".coveragerc"
}

// IsDatabase reports whether a file's name marks it as a database or a part of
// one. LevelDB, RocksDB and Kafka keep their data in logs named by a number.
func IsDatabase(name string) bool {
	name = strings.ToLower(name)
	number, isLog := strings.CutSuffix(name, ".log")
	isNumbered := isLog && len(number) >= len("000003") && len(number) != len("20270101") && strings.Trim(number, "0123456789") == ""
	return isNumbered || wordlist.Has(".db .sqlite .sqlite3 .duckdb .rdb .mdb", path.Ext(strings.TrimSuffix(name, "-wal")))
}
