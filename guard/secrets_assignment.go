package guard

import (
	"slices"
	"strings"
)

// What a name says about its value.
const (
	namesNothing = iota
	namesPassword
	namesToken
)

// assignment finds a literal given to a name that ends in the keyword's word,
// in a settings file, a connection string, a query, markup or code.
func assignment(text string, start, end int) string {
	end += len(head(text[end:min(end+12, len(text))], isWord))
	if end < len(text) && isWord(text[end]) {
		return ""
	}
	line := head(text[end:min(end+200, len(text))], inLine)
	rest, operator := cutOperator(line)
	if operator == "" {
		return ""
	}
	start -= len(tail(text[max(start-60, 0):start], isWord))
	name := text[start:end]
	class := classOf(name)
	if class == namesNothing {
		return ""
	}
	value, quoted := literal(rest)
	before, alone := text[:start], strings.TrimSpace(rest) == value
	// NAME=value, or a line of a settings file, where only data can stand.
	setting := line[0] == '=' && strings.HasPrefix(line[1:], value) && (name == strings.ToUpper(name) || strings.HasSuffix(before, ";") || alone && (start == 0 || strings.HasSuffix(before, "\n"))) ||
		operator == ":" && alone && (name == strings.ToUpper(name) || strings.Count(value, "-") >= 2)
	if class == namesToken {
		return kindIf(tokenLike(value) || strings.Contains(lowerASCII(name), "secret") && (quoted || setting && !expression(value)) && varied(value) && passwordLike(value, false), "key or token in an assignment")
	}
	// As data, a plain word is a password too.
	data := quoted && operator != "is" && !strings.Contains(lowerASCII(value), "pass") && (operator == "=" || !isUpper(value[0])) || setting
	if !quoted && (expression(value) || operator == "is" && (!varied(value) || strings.Contains(value, "-") && isLower(value[len(value)-1]))) {
		return ""
	}
	return kindIf(passwordLike(value, data), "password in an assignment")
}

// cutOperator passes what lies between a name and its value. The operator is
// "=", ":", "is", or "" if s does not assign.
func cutOperator(s string) (rest, operator string) {
	closed := strings.TrimLeft(s, "\"'`]\\*")
	if value, ok := strings.CutPrefix(closed, " value="); ok { // <add key="password" value="…">
		return value, "="
	}
	rest = strings.TrimLeft(strings.Replace(closed, ":** ", ": ", 1), " \t")
	for _, typed := range []string{": string ", ": String ", ": str ", ": &str ", "string ", "[] "} {
		if after, ok := strings.CutPrefix(rest, typed); ok && strings.HasPrefix(after, "=") {
			rest = after
		}
	}
	for _, o := range [...][2]string{{"==", ""}, {"::", ""}, {":=", "="}, {"=>", "="}, {"=", "="}, {":", ":"}, {"：", ":"}, {"is ", "is"}, {"is:", "is"}, {"是", "is"}, {"为", "is"}} {
		if after, ok := strings.CutPrefix(rest, o[0]); ok {
			return strings.TrimLeft(after, " \t"), o[1]
		}
	}
	if value, _, ok := strings.Cut(s, "</"); ok && strings.HasPrefix(s, ">") {
		return value[1:], ":"
	}
	return "", ""
}

// literal returns the value at the start of s. A quoted one is not empty.
func literal(s string) (value string, quoted bool) {
	if len(s) > 1 && (s[0] == 'b' || s[0] == 'r' || s[0] == '@' || s[0] == '\\') && (s[1] == '"' || s[1] == '\'') {
		s = s[1:]
	}
	if s != "" && strings.IndexByte("\"'`", s[0]) >= 0 {
		value, _, _ = strings.Cut(s[1:], s[:1])
		value = strings.TrimSuffix(value, `\`)
		return value, value != ""
	}
	value = head(s, func(c byte) bool { return c > ' ' && c < 0x7f && strings.IndexByte("\"'`;,\\", c) < 0 })
	if field, more, ok := strings.Cut(value, "&"); ok && strings.Contains(more, "=") {
		value = field
	}
	return strings.TrimRight(value, ".)}"), false
}

func classOf(name string) int {
	words := splitName(name)
	if n := len(words); n > 1 && slices.Contains([]string{"base", "value", "prod", "production", "live", "dev", "staging", "hex"}, words[n-1]) {
		words = words[:n-1]
	}
	joined := strings.Join(words, "")
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(joined, s) })
	}
	switch {
	case len(words) == 0:
		return namesNothing
	case ends("password", "passwd", "passphrase", "passcode", "密码", "dbpass"),
		slices.Contains([]string{"pass", "pwd"}, words[len(words)-1]) && name != "PASS" && !ends("firstpass", "secondpass", "renderpass", "mustpass"):
		return namesPassword
	case ends("pagetoken", "nexttoken", "continuationtoken", "synctoken", "idempotencytoken", "keytoken"):
		return namesNothing
	case ends("secret", "token", "credential", "credentials", "密钥", "apikey", "accesskey", "secretkey", "privatekey", "authkey", "appkey", "accountkey",
		"masterkey", "signingkey", "encryptionkey", "licensekey", "subscriptionkey", "servicekey", "rolekey", "adminkey", "clientkey", "jwtkey", "sessionkey"),
		ends("key") && len(words) > 1 && name == strings.ToUpper(name) && !containsAny(joined, "pub", "cache", "gpg", "pgp", "storage", "idempotency", "site"):
		return namesToken
	default:
		return namesNothing
	}
}

// splitName returns the lower-case words of snake_case, kebab-case or
// camelCase, without digits.
func splitName(name string) []string {
	var b strings.Builder
	for i := range len(name) {
		c := name[i]
		if isUpper(c) && i > 0 && isLower(name[i-1]) {
			b.WriteByte(' ')
		}
		if c < 0x80 && !isUpper(c) && !isLower(c) {
			c = ' '
		}
		b.WriteByte(c)
	}
	return strings.Fields(lowerASCII(b.String()))
}
