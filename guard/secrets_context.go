package guard

import (
	"encoding/base64"
	"strings"

	"github.com/awa-cli/awa/internal/text"
)

// contextRules find the secrets that are known by what stands around them.
// Keywords match in any case. check gets a keyword's place in the text, and
// returns the kind of secret there, or "".
var contextRules = []struct {
	keywords []string
	check    func(text string, start, end int) string
}{
	{[]string{":aa"}, telegramToken},
	{[]string{"."}, discordToken},
	{[]string{"q~"}, azureSecret},
	{[]string{"://"}, urlPassword},
	{[]string{"bearer ", ": token "}, bearerToken},
	{[]string{"basic ", `auth": "`, `auth":"`, "_auth=", "_auth = "}, basicCredentials},
	{[]string{"curl ", "mysql", "identified by ", "with password ", "machine ", "--password ", "sshpass "}, commandPassword},
	{[]string{"pass", "pwd", "secret", "token", "key", "credential", "密码", "密钥"}, assignment},
}

func kindIf(found bool, kind string) string {
	if found {
		return kind
	}
	return ""
}

func telegramToken(text string, start, _ int) string {
	id, key := tail(text[:start], isDigit), head(text[start+1:], isWord)
	return kindIf(len(id) >= 8 && len(id) <= 12 && len(key) >= 34 && len(key) <= 35 && !madeUp(key), "Telegram bot token")
}

// A Discord token is an account's number in base64, a time and a signature.
func discordToken(text string, start, _ int) string {
	if len(text) < start+8 || text[start+7] != '.' {
		return ""
	}
	id, err := base64.RawURLEncoding.DecodeString(tail(text[:start], isAlnum))
	key := head(text[start+8:], isWord)
	return kindIf(err == nil && len(id) >= 17 && len(head(string(id), isDigit)) == len(id) && len(key) >= 27 && !madeUp(key), "Discord token")
}

func azureSecret(text string, start, end int) string {
	part := func(c byte) bool { return isWord(c) || c == '.' || c == '~' }
	if text[start] != 'Q' || start == 0 || !isDigit(text[start-1]) || len(tail(text[:start], part)) != 4 {
		return ""
	}
	key := head(text[end:], part)
	return kindIf(len(key) >= 31 && len(key) <= 35 && !madeUp(key), "Azure client secret")
}

func urlPassword(text string, _, end int) string {
	authority := head(text[end:], func(c byte) bool { return c > ' ' && strings.IndexByte("/\"'`\\,", c) < 0 })
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		return ""
	}
	user, password, _ := strings.Cut(authority[:at], ":")
	// A port and then a query that holds an address is no password.
	if port := head(password, isDigit); port != "" && strings.IndexAny(password, "?#") == len(port) {
		return ""
	}
	return kindIf(len(password) >= 4 && password != user && !placeholder(strings.ReplaceAll(password, "@", "a")), "password in a URL")
}

func bearerToken(text string, _, end int) string {
	return kindIf(tokenLike(strings.TrimRight(head(text[end:], isToken), ".")), "bearer token")
}

func basicCredentials(text string, _, end int) string {
	plain, err := base64.StdEncoding.DecodeString(head(text[end:], isBase64))
	user, password, _ := strings.Cut(string(plain), ":")
	printable := len(head(string(plain), func(c byte) bool { return ' ' <= c && c <= '~' })) == len(plain)
	// "open sesame" is the example in the standard.
	return kindIf(err == nil && printable && len(user) >= 2 && len(password) >= 4 && !placeholder(password) && password != "open sesame", "basic credentials")
}

var commands = text.Pattern(`^(?:curl (?:[^\n]*? )?(?:-u ?|--user[ =])["']?[^\s:]+:|mysql(?:dump|admin)? (?:[^\n]*? )?-p|sshpass -p ?|--password |` +
	`(?i:identified by|with password) '|machine \S+\s+login \S+\s+password )["']?([^\s"']+)`)

func commandPassword(text string, start, end int) string {
	// The command ends where the next begins, so no text is read twice.
	args, _, _ := strings.Cut(text[end:min(end+200, len(text))], text[start:end])
	near := text[start : end+len(args)]
	if !containsAny(near, "-u", "-p", " '", "login ") {
		return ""
	}
	m := commands().FindStringSubmatch(near)
	return kindIf(m != nil && passwordLike(m[1], false) && strings.Trim(m[1], "0123456789.:") != "", "password in a command")
}
