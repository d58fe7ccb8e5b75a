package guard

import (
	"slices"
	"strings"
)

// madeUp reports whether the random part of a token was plainly typed as an
// example: filler, or words that say so.
func madeUp(s string) bool {
	var seen [256]bool
	distinct := 0
	for i := range len(s) {
		if !seen[s[i]] {
			seen[s[i]] = true
			distinct++
		}
	}
	return distinct <= 3 || containsAny(lowerASCII(s), "example", "xxxxxx", "000000000000", "redacted", "placeholder", "changeme", "change-me", "change_me",
		"your_", "your-", "yourkey", "yourapi", "yourtoken", "yoursecret", "_here", "-here", "replace", "dummy")
}

// placeholder reports whether s stands for a password that is kept elsewhere.
func placeholder(s string) bool {
	lower := lowerASCII(s)
	if s == "" || madeUp(s) || strings.IndexByte("<[{(", s[0]) >= 0 || containsAny(s, "${", "$(", "{{", "#{", "%(", "%s", "%v", "{}", "***", "...", "…", "•", "ENC[", "required|", `\u`) ||
		s[0] == '%' && s[len(s)-1] == '%' || strings.HasPrefix(lower, "your") || strings.HasPrefix(lower, "env:") || strings.HasPrefix(lower, "env.") {
		return true
	}
	if variable := strings.TrimPrefix(s[1:], "env:"); s[0] == '$' && head(variable, isWord) == variable && !(varied(variable) && !strings.Contains(variable, "_")) {
		return true
	}
	if head(s, isWord) != s || strings.ContainsAny(s, "0123456789") {
		return false
	}
	const stock = " password passwd passphrase pass pwd secret token key my the a some new old db database user username admin root test testing fake sample demo default " +
		"foo bar baz string text value none null nil undefined true false empty blank required optional hidden masked removed todo tbd change me this it super top " +
		"strong secure very long random current confirm wrong invalid incorrect correct valid bad mypassword mypass mysecret mysecretpassword " +
		"postgres mysql redis guest anonymous prompt include omit same origin "
	return !slices.ContainsFunc(splitName(s), func(word string) bool { return !strings.Contains(stock, " "+word+" ") })
}

// passwordLike reports whether s could be a password in use. Unless data says
// that only a value can stand there, s must not read as a word or a name.
func passwordLike(s string, data bool) bool {
	switch {
	case len(s) < 6 || placeholder(s) || locator(s) || passwordHash(s):
		return false
	case len(head(s, func(c byte) bool { return c > ' ' && c < 0x7f })) < len(s): // a label or a message
		return data && strings.Count(s, " ") >= 3 && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz ") == "" && !containsAny(" "+s, " the ", " a ", " is ", " be ", " not ", " to ", " your ", " of ")
	case data:
		return !(s == strings.ToUpper(s) && strings.Contains(s, "_")) // the name of a variable
	default:
		return strings.ContainsAny(strings.TrimRight(s, "!?*"), "0123456789!@#$%^&*+") || randomLetters(s)
	}
}

// tokenLike reports whether s looks drawn by a machine.
func tokenLike(s string) bool {
	if len(s) < 16 || head(s, isToken) != s || madeUp(s) || locator(s) || strings.HasPrefix(s, "pk_") || strings.HasPrefix(s, "0x") && len(s) == 42 {
		return false
	}
	// Names change between letters and digits seldom; random text does often.
	changes := 0
	for i := 1; i < len(s); i++ {
		if isAlnum(s[i-1]) && isAlnum(s[i]) && isDigit(s[i-1]) != isDigit(s[i]) {
			changes++
		}
	}
	return changes >= 4 && !expression(s) || changes >= 6 || randomLetters(s) || changes > 0 && len(head(s, isAlnum)) >= 20 && strings.Trim(s, "0123456789abcdef") == ""
}

// randomLetters reports whether case changes far more often than in camelCase.
func randomLetters(s string) bool {
	rises := 0
	for i := 1; i < len(s); i++ {
		if isLower(s[i-1]) && !isLower(s[i]) && isAlnum(s[i]) && (i+2 >= len(s) || !isLower(s[i+1]) || !isLower(s[i+2])) {
			rises++
		}
	}
	return rises >= 3 && rises*9 >= len(s)
}

// expression reports whether an unquoted value is code.
func expression(s string) bool {
	if s == "" || strings.IndexByte("&*!-+", s[0]) >= 0 && !varied(s) {
		return true
	}
	name := head(s, func(c byte) bool { return isAlnum(c) || c == '_' || c == '$' || c == '@' && s[0] == '@' })
	rest := strings.TrimLeft(s[len(name):], "?!")
	if name == "" || isDigit(name[0]) {
		return false
	}
	if rest == "" { // password2, base64Password
		return containsAny(name, "password", "Password", "passwd", "pwd") && len(tail(name, isDigit)) < 2 && !strings.HasSuffix(s, "!")
	}
	return strings.IndexByte("([{<|", rest[0]) >= 0 || strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "&&") ||
		len(rest) > 1 && rest[0] == '.' && !isDigit(rest[1]) && !(varied(name) && varied(rest))
}

// locator reports whether s says where a secret is.
func locator(s string) bool {
	path := strings.IndexByte("/~.", s[0]) >= 0 && strings.Contains(s, "/") && !randomLetters(s)
	version := strings.Count(s, ".") >= 2 && strings.Trim(s, "^~<>=v.x*| 0123456789") == ""
	return path || version || containsAny(s, "://", `:\`, "arn:", "/secrets/", "vault:")
}

func passwordHash(s string) bool { return s[0] == '$' && strings.Count(s, "$") >= 3 }

// varied reports whether s has both letters and digits.
func varied(s string) bool {
	return strings.ContainsAny(s, "0123456789") && strings.ContainsFunc(s, func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' })
}
