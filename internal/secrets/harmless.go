package secrets

import (
	"strings"

	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/secrets/search"
	"hookbelt/internal/sys/wordlist"
)

// isSecret judges the value of a variable in an env file: it is secret unless it is evidently harmless.
func isSecret(name, value string) bool {
	telling := redact.Name(name)
	switch {
	case len(value) < shortestSecret || isSwitch(value) || HoldsMask(value) || isPlaceholder(value):
		return false
	case isURL(value):
		return len(credentialsIn(value)) > 0 || telling == redact.Tells
	case telling == redact.Tells:
		return true
	case !isWordy(value) || len(credentialsIn(value)) > 0:
		return true
	case telling == redact.Describes || namesSetting(name) || strings.ContainsAny(value, "/.,@:="):
		return false
	}
	return looksLikePassphrase(value, telling == redact.Hints)
}

// looksSecret is the stricter test for a variable that is not known to be private:
// one of the environment, or of a file that git tracks.
func looksSecret(name, value string) bool {
	switch telling := redact.Name(name); {
	case wordlist.HasAnyPrefix(value, "~/", "./") || fileLike(value) || name == "PWD":
		return false
	case telling >= redact.Hints && !isURL(value):
		return isSecret(name, value)
	}
	return strings.ContainsAny(value, "@=/") && !strings.HasPrefix(value, "/") && mayHoldLogin(value) && len(redact.Placed(value)) > 0
}

func mayHoldLogin(value string) bool {
	return strings.Contains(value, "://") || strings.Contains(value, "@") || wordlist.ContainsAny(value, "assword=", "Key=", "uthorization", "-key=")
}

func fileLike(value string) bool {
	return (strings.HasPrefix(value, "/") || strings.Index(value, `:\`) == 1) && isWordy(value)
}

func isSwitch(value string) bool {
	return len(value) <= len("undefined") && wordlist.Has("true false yes off null nil none undefined", strings.ToLower(value))
}

// isPlaceholder recognises <your key>, a password manager's reference and a row of x.
func isPlaceholder(value string) bool {
	return value[0] == '<' && value[len(value)-1] == '>' && isWordy(value) || strings.HasPrefix(value, "op://") || strings.Trim(value, "xX*.") == ""
}

func isURL(value string) bool {
	scheme, _, ok := strings.Cut(value, "://")
	return ok && scheme != "" && !strings.ContainsAny(value, " \n") && strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz0123456789+.:-") == ""
}

// namesSetting reports whether a name ends in a word for something that is public.
func namesSetting(name string) bool {
	const words = "model region zone bucket host domain queue topic table database db schema user username project org tag image " +
		"title description branch namespace cluster deployment index release agent subject message date cron schedule"
	return wordlist.Has(words, strings.ToLower(name[strings.LastIndexAny(name, "_.-")+1:]))
}

// looksLikePassphrase tells plum-otter-4417 from us-east-1 and "My App".
func looksLikePassphrase(value string, hinted bool) bool {
	var words, longestNumber int
	for piece := range strings.FieldsFuncSeq(value, isSeparator) {
		if strings.ContainsFunc(piece, func(c rune) bool { return c < '0' || c > '9' }) {
			words++
		}
		longestNumber = max(longestNumber, len(piece)-len(strings.TrimRight(piece, "0123456789")))
	}
	if hinted {
		return len(value) >= search.Shortest && (words > 1 || longestNumber > 0)
	}
	return words >= 4 || words > 0 && longestNumber >= 3 && len(value) >= 10
}

func isSeparator(c rune) bool { return c < 0x80 && !isAlnum(byte(c)) }

// isWordy reports whether a value is made of words and numbers, as names, paths and addresses are.
func isWordy(value string) bool {
	if strings.ContainsAny(strings.TrimRight(strings.TrimPrefix(value, "#"), "!%"), "!#$^&\n") {
		return false
	}
	pieces, mixed := 0, 0
	for piece := range strings.FieldsFuncSeq(value, isSeparator) {
		turns := turnsIn(piece)
		if !isWord(piece, turns) {
			return false
		}
		pieces++
		if turns >= 2 && len(piece) <= 6 {
			mixed++
		}
	}
	return mixed < 2 || mixed*2 < pieces // a licence key is short mixed groups
}

// isWord takes in numbers, camelCase, and terms such as utf8mb4.
func isWord(piece string, turns int) bool {
	const longestWord, longestNumber, longestTerm = 15, 13, 7
	switch {
	case strings.Trim(piece, "0123456789") == "":
		return len(piece) <= longestNumber
	case len(piece) <= longestTerm:
		return turns <= 3
	}
	return turns <= len(piece)/5 && len(piece) <= longestWord*(turns+1) && isPronounceable(piece)
}

// turnsIn counts the changes from a small letter to a capital, and to or from a digit.
func turnsIn(piece string) (turns int) {
	for i := 1; i < len(piece); i++ {
		a, b := piece[i-1], piece[i]
		if isDigit(a) != isDigit(b) || 'a' <= a && a <= 'z' && 'A' <= b && b <= 'Z' {
			turns++
		}
	}
	return turns
}

// isPronounceable is false of six consonants in a row.
func isPronounceable(piece string) bool {
	row := 0
	for i := range len(piece) {
		row++
		if c := piece[i]; !isLetter(c) || strings.IndexByte("aeiouy", c|0x20) >= 0 {
			row = 0
		}
		if row >= 6 {
			return false
		}
	}
	return true
}

// isWeak reports whether a secret could as well be a word of any text, as "postgres"
// and "test-secret" could. Masking it everywhere would garble that text, and give it away.
func isWeak(value string) bool {
	const longestWord = 11
	if len(value) < search.Shortest {
		return true
	}
	if len(value) <= longestWord && turnsIn(value) == 0 && !strings.ContainsFunc(value, isSeparator) && isPronounceable(value) {
		return true
	}
	return isStock(value)
}

// isStock reports whether a value is wholly of the words that people type for a secret that does not matter.
func isStock(value string) bool {
	const stock = "password passw0rd passwd pass secret token access api key jwt auth app client session super very my your the some not " +
		"so testing test development dev local production prod example sample dummy fake default change replace me this it in here " +
		"admin root user guest postgresql postgres mysql mongo redis minio rabbitmq db database insecure unsafe secure string value " +
		"random long only for goes please 1234567890 123456789 12345678 123456 12345 1234 123 1 a"
	const longest = 60
	if len(value) > longest {
		return false
	}
	rest := strings.ToLower(value)
	for {
		rest = strings.TrimLeft(rest, "-_. !")
		length := 0
		for word := range strings.SplitSeq(stock, " ") {
			if len(word) > length && strings.HasPrefix(rest, word) {
				length = len(word)
			}
		}
		if length == 0 {
			return rest == ""
		}
		rest = rest[length:]
	}
}

// credentialsIn lists the secret parts of a value, such as a URL's password. In a
// URL, whatever is no word after the host counts too.
func credentialsIn(value string) []redact.Secret {
	if !strings.ContainsAny(value, ":=") {
		return nil
	}
	parts := redact.Placed(value)
	if !isURL(value) {
		return parts
	}
	_, address, _ := strings.Cut(value, "://")
	if login := strings.LastIndexByte(address, '@'); len(parts) == 0 && login > 0 { // a password that should have been escaped
		user, password, _ := strings.Cut(address[:login], ":")
		from := len(value) - len(address) + len(user) + 1
		if password != "" && !strings.Contains(user, "/") && !strings.HasPrefix(password, "${") && !HoldsMask(password) && !startsWithPort(password) {
			return []redact.Secret{{From: from, To: from + len(password)}}
		}
	}
	_, path, _ := strings.Cut(address, "/")
	for from := len(value) - len(path); from < len(value); {
		length := strings.IndexAny(value[from:]+"/", "/?&=;")
		if segment := value[from : from+length]; length >= 2*search.Shortest && !strings.ContainsAny(segment, "$@%") && !isWordy(segment) {
			parts = append(parts, redact.Secret{From: from, To: from + length})
		}
		from += length + 1
	}
	return parts
}

func startsWithPort(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	return rest != text && strings.HasPrefix(rest, "/")
}
