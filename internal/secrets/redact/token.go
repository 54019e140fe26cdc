package redact

import "strings"

// tokenKind is a family of tokens that announce themselves by a prefix.
type tokenKind struct {
	prefixes []string
	least    int             // the shortest body after the prefix
	body     func(byte) bool // what the body is made of
}

var tokenKinds = [...]tokenKind{
	{[]string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, 16, isWord},
	{[]string{"glpat-", "gldt-", "glrt-", "glptt-", "glcbt-", "gloas-", "glsa_", "glc_"}, 16, isName},
	{[]string{"sk-ant-", "sk-proj-", "sk-svcacct-", "sk-admin-", "sk-or-"}, 12, isWord},
	{[]string{"sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"}, 10, isWord},
	{[]string{"xoxa-", "xoxb-", "xoxc-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-"}, 10, isWord},
	{[]string{"AKIA", "ASIA", "ABIA", "ACCA"}, 16, isKeyID},
	{[]string{"AIza", "GOCSPX-", "1//0"}, 24, isWord},
	{[]string{"ya29.", "SG.", "hvs.", "hvb.", "dp.st.", "dp.pt.", "sk.eyJ"}, 24, isName},
	{[]string{"npm_", "hf_", "gsk_", "r8_", "xai-", "pplx-", "dapi", "pul-", "nfp_", "rubygems_"}, 30, isAlnum},
	{[]string{"shpat_", "shpss_", "shpca_", "shppa_", "dop_v1_", "doo_v1_", "lin_api_", "ntn_", "sbp_"}, 24, isAlnum},
	{[]string{"pypi-Ag", "dckr_pat_", "sb_secret_", "tskey-", "PMAK-", "figd_", "sq0atp-", "sq0csp-"}, 20, isWord},
	{[]string{"pscale_tkn_", "pscale_pw_", "sntrys_", "sntryu_", "ATATT", "AGE-SECRET-KEY-1"}, 20, isWord},
}

func isKeyID(c byte) bool { return isUpper(c) || isDigit(c) }

// shortestToken spares ordinary words the walk through tokenKinds.
const shortestToken = 15

func isTokenPart(c byte) bool { return isName(c) || c == '/' || c == ':' }

// longestToken bounds what is read to recognise a token, so that the scan stays
// linear. The rest of a recognised token is still removed.
const longestToken = 256

func (s *scan) tokens() {
	runEnd := 0
	for i := 0; i < len(s.text); i++ {
		if !isAlnum(s.text[i]) || !startsWord(s.text, i) {
			continue
		}
		if i >= runEnd {
			runEnd = skip(s.text, i, isTokenPart)
		}
		if runEnd-i < shortestToken {
			continue
		}
		if n := tokenLength(s.text[i:runEnd]); n > 0 {
			s.hide(span{i, i + len(strings.TrimRight(s.text[i:i+n], "."))})
			i += n - 1
		}
	}
}

// startsWord also holds after an escape, as in \n and %20.
func startsWord(text string, i int) bool {
	return !isAlnum(byteAt(text, i-1)) || byteAt(text, i-2) == '\\' || byteAt(text, i-3) == '%'
}

// tokenLength is the length of the token that text starts with, or 0.
func tokenLength(text string) int {
	head := text[:min(len(text), longestToken)]
	switch {
	case isJWT(head):
		return skip(text, 0, isName)
	case strings.HasPrefix(head, "sk-") && hasRandomRun(head[:skip(head, 0, isWord)]):
		return skip(text, 0, isWord)
	}
	if n := telegramID(head); n > 0 {
		return skip(text, n, isWord)
	}
	for i := range tokenKinds {
		kind := &tokenKinds[i]
		for _, prefix := range kind.prefixes {
			if prefix[0] == head[0] && strings.HasPrefix(head, prefix) && kind.fits(head[len(prefix):]) {
				return skip(text, len(prefix), kind.body)
			}
		}
	}
	return 0
}

// fits tells a body from the rest of an identifier such as ghs_token_refresh_interval.
func (k *tokenKind) fits(rest string) bool {
	body := rest[:skip(rest, 0, k.body)]
	return len(body) >= k.least && (some(body, isDigit) || some(body, isUpper) || all(body, isAlnum))
}

// isJWT recognises a base64 JSON header and a further part. A header that
// fills the whole of head is taken on trust.
func isJWT(head string) bool {
	if !strings.HasPrefix(head, "eyJ") {
		return false
	}
	dot := skip(head, 0, isWord)
	return dot == longestToken || dot >= 10 && byteAt(head, dot) == '.' && skip(head, dot, isName)-dot > 8
}

// telegramID is the length of the "123456789:" that starts a bot token, or 0.
func telegramID(head string) int {
	id := strings.TrimPrefix(head, "bot")
	digits := skip(id, 0, isDigit)
	if digits < 8 || !strings.HasPrefix(id[digits:], ":AA") || skip(id, digits+1, isWord)-digits < 30 {
		return 0
	}
	return len(head) - len(id) + digits + 1
}

// keyBlocks hides PEM, OpenSSH and PGP private keys. Certificates and public
// keys stay, and so does a header that is only mentioned.
func (s *scan) keyBlocks() {
	const begin, dashes = "-----BEGIN ", "-----"
	for i := 0; ; {
		n := strings.Index(s.text[i:], begin)
		if n < 0 {
			return
		}
		from := i + n
		i = skip(s.text, from+len(begin), func(c byte) bool { return isKeyID(c) || c == ' ' })
		if !strings.Contains(s.text[from:i], "PRIVATE KEY") || !strings.HasPrefix(s.text[i:], dashes) {
			continue
		}
		i += len(dashes)
		if n := keyLength(s.text[i:]); n > 0 {
			i += n
			s.hide(span{from, i})
		}
	}
}

// keyLength measures what follows a key's header: through its footer or, if
// the key is cut off, through its last line of base64.
func keyLength(rest string) int {
	body, after, _ := strings.Cut(rest, "-----")
	if strings.HasPrefix(after, "END ") && some(body, isAlnum) {
		label := skip(after, 0, func(c byte) bool { return isKeyID(c) || c == ' ' })
		return len(rest) - len(strings.TrimPrefix(after[label:], "-----"))
	}
	const shortestLine, longestGap = 16, 100 // the gap spans an encrypted key's own headers
	end := 0
	for i := 0; i < len(body) && i-end < longestGap; i++ {
		from := i
		i = skip(body, i, isBase64)
		if i-from >= shortestLine || end > 0 && i > from && from-end <= 2 && body[from-1] == '\n' && !isBlank(byteAt(body, i)) {
			end = i
		}
	}
	return end
}
