package secrets

import (
	"strings"

	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/wordlist"
)

// printedFields are the names under which cloud CLIs and credential helpers print a
// credential that they have just been issued, and that is therefore in no file. A
// name that source code uses too has the quotes of JSON.
const printedFields = `SecretAccessKey SessionToken aws_secret_access_key aws_session_token AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN ` +
	`"secretAccessKey" "sessionToken" "SecretString" "authorizationToken" ` +
	`"access_token" "refresh_token" "client_secret" "accessToken" "refreshToken" "clientSecret" "secretText" "password" "token": ` +
	`"primaryKey" "secondaryKey" "client_token" AccountKey= SharedAccessKey= client-key-data "Secret" password= oauth_refresh_token=`

func (k *Known) addPrintedFields() {
	for field := range strings.SplitSeq(printedFields, " ") {
		k.needles = append(k.needles, needle{text: field, name: strings.Trim(field, `":=`), role: printedField})
	}
}

// printedValue is the credential after the field's name text[from:to], if there is one.
func printedValue(text string, from, to int) (int, int) {
	field := text[from:to]
	nameEnd := from + len(strings.TrimRight(field, ":="))
	start := valueStart(text, nameEnd)
	if start == nameEnd {
		return 0, 0
	}
	ends := " \t\r\n\"'`\\;,&<"
	// What these three hold is secret however it looks.
	sure := true
	switch before := text[max(0, from-300):from]; {
	case field == "password=" && strings.HasSuffix(before, "\n") && isHelperAnswer(before):
		start, ends = to, "\r\n"
	case field == `"Secret"` && strings.Contains(before, `"ServerURL"`), field == `"SecretString"` && strings.Contains(before, `"VersionId"`):
		return jsonString(text, to)
	case field == "password=", isInComment(before):
		return 0, 0
	default:
		sure = false
	}
	length := strings.IndexAny(text[start:], ends)
	if length < 0 {
		length = len(text) - start
	}
	const shortestIssued = 32
	value := text[start : start+length]
	if sure && strings.IndexAny(value, "$%{<[") != 0 && !isWeak(value) || length >= shortestIssued && isOpaque(value) {
		return start, start + length
	}
	return 0, 0
}

// isInComment reports whether the last line is one of a block comment, where an SDK shows an example.
func isInComment(before string) bool {
	return strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], " *  ")
}

// isHelperAnswer reports whether the last line is one that git's credential helpers print.
func isHelperAnswer(before string) bool {
	before = strings.TrimSuffix(before, "\n")
	return !strings.HasSuffix(before, ",") && wordlist.HasAnyPrefix(before[strings.LastIndexByte(before, '\n')+1:], "username=", "host=")
}

// jsonString is the inside of the string that follows a field's name.
func jsonString(text string, afterName int) (int, int) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text[afterName:], ": "), `"`)
	from := len(text) - len(rest)
	for i := from; ok && i < len(text) && text[i] != '\n' && !HoldsMask(text[from:min(len(text), from+len(namedMask))]); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return from, i
		}
	}
	return 0, 0
}

// isOpaque tells an issued credential from code and from an example.
func isOpaque(value string) bool {
	isToken := !strings.ContainsAny(value, "()[]{}$:") && strings.ContainsAny(value, "0123456789")
	isJWT := strings.HasPrefix(value, "eyJ") && strings.Contains(value, ".") // which is judged by its claims
	return isToken && !isJWT && redact.Generated(value) && !redact.MadeUp(value)
}
