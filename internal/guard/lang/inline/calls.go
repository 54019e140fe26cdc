package inline

import "hookbelt/internal/guard/lang/inline/lexer"

// row is what some library calls do. A name that starts with a dot is a method
// of a path object, which is then the first argument.
type row struct {
	names  string
	follow func(in *interp, args value) value
}

// tableOf is a function, and the tables no variables of their own, because their
// rows lead back to it.
func tableOf(language lexer.Language) []row {
	switch language {
	case lexer.Python:
		return pythonCalls()
	case lexer.JavaScript:
		return javaScriptCalls()
	case lexer.Ruby:
		return rubyCalls()
	case lexer.Perl:
		return perlCalls()
	case lexer.PHP:
		return phpCalls()
	default:
		return awkCalls()
	}
}

func pythonCalls() []row {
	return []row{
		{"os.remove os.unlink .unlink", (*interp).remove},
		{"shutil.rmtree distutils.dir_util.remove_tree .rmtree", (*interp).removeTree},
		{"open io.open codecs.open gzip.open builtins.open .open", (*interp).openFile},
		{".read_text .read_bytes configparser.read", (*interp).readFile},
		{"dotenv.dotenv_values dotenv.get_key", (*interp).readDotenv},
		{"dotenv.set_key dotenv.unset_key", (*interp).edit},
		{"fileinput.input fileinput.FileInput", (*interp).readLines},
		{"os.path.exists os.path.isfile os.path.isdir .exists", (*interp).exists},
		{".write_text .write_bytes", (*interp).overwrite},
		{"os.chmod .chmod", (*interp).chmod},
		{"os.truncate", (*interp).truncate},
		{".touch", (*interp).touch},
		{"os.mkdir os.makedirs .mkdir", (*interp).makeDir},
		{"os.rename os.renames os.replace shutil.move .rename .replace .move", (*interp).move},
		{"shutil.copy shutil.copy2 shutil.copyfile shutil.copytree", (*interp).copy},
		{"os.system os.popen subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen " +
			"subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pty.spawn pexpect.run pexpect.spawn", (*interp).start},
		{"asyncio.create_subprocess_exec", (*interp).system},
		{"os.execv os.execvp os.execl os.execlp", (*interp).replaceProcess},
		{"exec eval", (*interp).eval},
		{"os.chdir contextlib.chdir", (*interp).chdir},
		{"__import__ importlib.import_module", (*interp).module},
		{"Path pathlib.Path pathlib.PosixPath pathlib.WindowsPath pathlib.PurePath .joinpath", (*interp).newPath},
		{"os.path.join", (*interp).resolve},
		{"list sorted reversed tuple set .expanduser .resolve .absolute", (*interp).same},
		{"str os.fspath shlex.quote os.path.expanduser os.path.abspath os.path.realpath os.path.normpath", (*interp).asText},
		{"os.path.expandvars", (*interp).expandVariables},
		{"os.path.dirname", (*interp).parent},
		{".with_name", (*interp).sibling},
		{"configparser.ConfigParser configparser.RawConfigParser", (*interp).configParser},
		{"enumerate", (*interp).enumerate},
		{"zip", (*interp).zip},
		{"map", (*interp).mapOver},
		{"getattr", (*interp).getattr},
		{"base64.b64decode", (*interp).decodeBase64},
		{"urllib.request.urlretrieve", (*interp).save},
		{"shlex.split", (*interp).split},
		{"Path.home pathlib.Path.home", (*interp).homePath},
		{"os.getcwd", (*interp).cwd},
		{"Path.cwd pathlib.Path.cwd", (*interp).cwdPath},
		{"os.getenv os.environ.get", (*interp).getenv},
		{"tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory tempfile.NamedTemporaryFile", (*interp).temporary},
		{"tempfile.gettempdir", (*interp).tempRoot},
		{"glob.glob glob.iglob", (*interp).glob},
		{".glob", (*interp).globBelow},
		{".rglob", (*interp).globDeep},
		{"os.scandir .iterdir", (*interp).children},
		{"os.listdir", (*interp).entries},
		{"os.walk", (*interp).walk},
		{"sqlite3.connect", (*interp).sqlite},
		{"psycopg.connect psycopg2.connect asyncpg.connect", (*interp).postgres},
		{"pymysql.connect MySQLdb.connect mysql.connector.connect", (*interp).mysql},
		{"urllib.request.urlopen requests.get httpx.get", (*interp).download},
	}
}

func javaScriptCalls() []row {
	return []row{
		{"fs.rm fs.rmdir fs.unlink Deno.remove .delete .unlink", (*interp).remove},
		{"fs.remove", (*interp).removeTree},
		{"rimraf rimraf.sync rimraf.rimraf del del.delete", (*interp).removeMatches},
		{"fs.emptyDir", (*interp).empty},
		{"fs.open Deno.open", (*interp).openFile},
		{"fs.readFile fs.createReadStream fs.readJson Deno.readTextFile Deno.readFile", (*interp).readFile},
		{"dotenv.config", (*interp).loadDotenv},
		{"fs.chmod Deno.chmod", (*interp).chmod},
		{"fs.exists .exists", (*interp).exists},
		{"shelljs.rm", (*interp).shellRemove},
		{"atob", (*interp).decodeBase64},
		{"Bun.file", (*interp).lazyFile},
		{"fs.writeFile fs.outputFile fs.writeJson Deno.writeTextFile Deno.writeFile Bun.write .write", (*interp).overwrite},
		{"fs.appendFile", (*interp).appendTo},
		{"fs.truncate fs.createWriteStream Deno.truncate Deno.create", (*interp).truncate},
		{"fs.mkdir fs.ensureDir Deno.mkdir", (*interp).makeDir},
		{"fs.rename fs.move Deno.rename", (*interp).move},
		{"fs.copyFile fs.cp fs.copy Deno.copyFile", (*interp).copy},
		{"child_process.exec Bun.spawn Deno.run shelljs.exec execa.execaCommand", (*interp).start},
		{"child_process.spawn child_process.execFile Deno.Command execa.execa", (*interp).spawn},
		{"eval Function vm.runInThisContext vm.runInNewContext", (*interp).eval},
		{"process.chdir Deno.chdir", (*interp).chdir},
		{"require import process.getBuiltinModule", (*interp).module},
		{"path.join", (*interp).join},
		{"path.resolve", (*interp).resolve},
		{"String path.normalize fs.realpath util.promisify Array.from", (*interp).same},
		{"path.dirname", (*interp).parent},
		{"os.homedir", (*interp).home},
		{"process.cwd Deno.cwd", (*interp).cwd},
		{"Deno.env.get", (*interp).getenv},
		{"fs.mkdtemp Deno.makeTempDir Deno.makeTempFile", (*interp).temporary},
		{"os.tmpdir", (*interp).tempRoot},
		{"fs.glob glob.glob glob.sync", (*interp).glob},
		{"fs.readdir Deno.readDir", (*interp).entries},
		{"Object.entries", (*interp).pairs},
		{"better-sqlite3 sqlite.Database sqlite3.Database bun:sqlite.Database", (*interp).sqlite},
		{"pg.Client pg.Pool", (*interp).postgres},
		{"mysql.createConnection mysql2.createConnection mysql2/promise.createConnection", (*interp).mysql},
		{"fetch", (*interp).download},
	}
}

func rubyCalls() []row {
	return []row{
		{"File.delete File.unlink", (*interp).removeEach},
		{"FileUtils.rm FileUtils.rm_f FileUtils.remove FileUtils.remove_file FileUtils.safe_unlink .delete .unlink", (*interp).remove},
		{"FileUtils.rm_r FileUtils.rm_rf FileUtils.rmtree FileUtils.remove_dir FileUtils.remove_entry " +
			"FileUtils.remove_entry_secure .rmtree", (*interp).removeTree},
		{"open File.open File.new .open", (*interp).openFile},
		{"File.read File.readlines File.binread File.foreach IO.read IO.readlines IO.foreach YAML.load_file .read .readlines", (*interp).readFile},
		{"File.write File.binwrite IO.write .write", (*interp).overwrite},
		{"File.exist? File.file? File.directory? Dir.exist? .exist?", (*interp).exists},
		{"File.truncate", (*interp).truncate},
		{"FileUtils.touch", (*interp).touch},
		{"Dir.mkdir FileUtils.mkdir FileUtils.mkdir_p .mkpath", (*interp).makeDir},
		{"File.rename FileUtils.mv FileUtils.move .rename", (*interp).move},
		{"FileUtils.cp FileUtils.cp_r FileUtils.copy FileUtils.copy_file", (*interp).copy},
		{"system exec spawn Kernel.system Kernel.exec Process.spawn IO.popen Open3.capture2 Open3.capture2e Open3.capture3 " +
			"Open3.popen3", (*interp).system},
		{"eval", (*interp).eval},
		{"Dir.chdir FileUtils.cd", (*interp).chdir},
		{"Pathname Pathname.new .join", (*interp).newPath},
		{"File.join", (*interp).join},
		{"File.expand_path File.realpath File.absolute_path .expand_path", (*interp).expandPath},
		{"File.dirname", (*interp).parent},
		{"Dir.home", (*interp).home},
		{"Dir.pwd Dir.getwd", (*interp).cwd},
		{"ENV.fetch", (*interp).getenv},
		{"format sprintf", (*interp).sprintf},
		{"Dir.mktmpdir", (*interp).temporary},
		{"Dir.tmpdir", (*interp).tempRoot},
		{"Dir.glob", (*interp).glob},
		{".glob", (*interp).globBelow},
		{".children", (*interp).children},
		{"Dir.children Dir.entries", (*interp).entries},
		{"SQLite3.Database.new SQLite3.Database.open", (*interp).sqlite},
		{"PG.connect", (*interp).postgres},
		{"URI.open Net.HTTP.get", (*interp).download},
	}
}

func perlCalls() []row {
	return []row{
		{"unlink", (*interp).removeEach},
		{"rmtree remove_tree", (*interp).removeTrees},
		{".remove", (*interp).remove},
		{".remove_tree", (*interp).removeTree},
		{"open", (*interp).openPerl},
		{"read_file read_text .slurp .slurp_utf8 .lines", (*interp).readFile},
		{"write_file write_text .spew .spew_utf8", (*interp).overwrite},
		{"truncate", (*interp).truncate},
		{"mkdir make_path mkpath", (*interp).makeDir},
		{"rename move mv", (*interp).move},
		{"copy cp", (*interp).copy},
		{"system exec readpipe", (*interp).system},
		{"eval", (*interp).eval},
		{"chdir", (*interp).chdir},
		{"path", (*interp).newPath},
		{"catfile catdir Spec.catfile Spec.catdir", (*interp).join},
		{"dirname", (*interp).parent},
		{"getcwd cwd", (*interp).cwd},
		{"sprintf", (*interp).sprintf},
		{"shift", (*interp).shift},
		{"tempdir", (*interp).temporary},
		{"glob bsd_glob", (*interp).glob},
	}
}

func phpCalls() []row {
	return []row{
		{"unlink", (*interp).remove},
		{"fopen splfileobject", (*interp).openFile},
		{"file_get_contents file readfile parse_ini_file show_source highlight_file", (*interp).readFile},
		{"file_put_contents", (*interp).overwrite},
		{"touch", (*interp).touch},
		{"mkdir", (*interp).makeDir},
		{"rename", (*interp).move},
		{"copy", (*interp).copy},
		{"system exec shell_exec passthru popen proc_open", (*interp).start},
		{"pcntl_exec", (*interp).spawn},
		{"eval", (*interp).eval},
		{"chdir", (*interp).chdir},
		{"array", (*interp).list},
		{"array_map", (*interp).mapOver},
		{"realpath escapeshellarg trim", (*interp).same},
		{"dirname", (*interp).parent},
		{"getcwd", (*interp).cwd},
		{"getenv", (*interp).getenv},
		{"sprintf", (*interp).sprintf},
		{"tempnam", (*interp).temporary},
		{"sys_get_temp_dir", (*interp).tempRoot},
		{"glob", (*interp).glob},
		{"scandir", (*interp).entries},
		{"file_exists is_file", (*interp).exists},
		{"base64_decode", (*interp).decodeBase64},
		{"sqlite3", (*interp).sqlite},
		{"pdo", (*interp).dataSource},
	}
}

func awkCalls() []row {
	return []row{
		{"system", (*interp).start},
		{"sprintf", (*interp).sprintf},
	}
}
