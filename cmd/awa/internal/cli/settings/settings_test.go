package settings

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"

	"github.com/awa-cli/awa/internal/fault"
)

// load reads a config.yaml under a command line of flags and NAME=value variables.
func load(t *testing.T, file string, words ...string) (*Settings, error) {
	t.Helper()
	home := t.TempDir()
	t.Setenv("AWA_HOME", home)
	for _, k := range keys(&Settings{}) {
		if k.env != "" {
			t.Setenv(k.env, "")
		}
	}
	if err := os.WriteFile(filepath.Join(home, "config.yaml"), []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags, "site", "profile", "log-level", "timeout", "wait", "headed", "headless")
	if err := flags.Parse(words); err != nil {
		t.Fatal(err)
	}
	for _, variable := range flags.Args() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	return Load(flags, io.Discard)
}

func TestValuesAndTheirSources(t *testing.T) {
	for _, c := range []struct {
		file, words, key string
		value            any
		source           string
	}{
		{"", "", "timeout", "3m", "default"},
		{"", "", "site", "duckai", "default"},
		{"timeout: 30", "", "timeout", "30s", "file"},
		{"timeout: 1.5", "", "timeout", "1.5s", "file"},
		{"timeout: 30", "AWA_TIMEOUT_MS=2500", "timeout", "2.5s", "env"},
		{"timeout: 30", "AWA_TIMEOUT_MS=2500 --timeout 2m", "timeout", "2m", "flag"},
		{"timeout:", "", "timeout", "3m", "default"},
		{"site: gemini", "AWA_PROVIDER=kimi", "site", "kimi", "env"},
		{"", "AWA_PROVIDER=kimi --provider gemini", "site", "gemini", "flag"},
		{"", "-p gemini", "site", "gemini", "flag"},
		{"guard.interval: 0s", "", "guard.interval", "0s", "file"},
		{"guard: {interval: &a 5s, jitter: *a}", "", "guard.jitter", "5s", "file"},
		{"guard: {daily: 0}", "", "guard.daily", 0, "file"},
		{"browser:\nguard:\n", "", "guard.daily", 40, "default"},
		{"---\nwait: 1\n---\nprofile: work\n", "", "profile", "work", "file"},
		{"browser: {port: 9333}", "AWA_BROWSER=x", "browser.port", 9333, "file"},
		{"browser: {headless: no}", "", "browser.headless", false, "file"},
		{"", "AWA_HEADLESS=1 --headed", "browser.headless", false, "flag"},
		{"", "AWA_HEADLESS=0 --headless", "browser.headless", true, "flag"},
		{"browser: {args: ['--Rules=MAP a, b']}", "", "browser.args", []string{"--Rules=MAP a, b"}, "file"},
		{"browser: {path: chromium}", "", "browser.path", "chromium", "file"},
		{"auto: gemini, duckai", "", "auto", []string{"gemini", "duckai"}, "file"},
		{"log_level: DEBUG", "", "log_level", "debug", "file"},
		{"providers: {gemini: {enabled: false}}", "", "providers.gemini.enabled", false, "file"},
	} {
		s, err := load(t, c.file, strings.Fields(c.words)...)
		if err != nil {
			t.Errorf("%q %s: %v", c.file, c.words, err)
			continue
		}
		got := s.Values[slices.IndexFunc(s.Values, func(v Value) bool { return v.Key == c.key })]
		if !reflect.DeepEqual(got.Value, c.value) || got.Source != c.source {
			t.Errorf("%q %s: %s is %#v from %s, want %#v from %s", c.file, c.words, c.key, got.Value, got.Source, c.value, c.source)
		}
	}
}

func TestValuesReachTheEngine(t *testing.T) {
	s, err := load(t, "browser: {profile_dir: p}\ncache: {ttl: 2h}\nproviders: {gemini: {enabled: false}, duckai: {enabled: true}}", "--wait", "0")
	if err != nil {
		t.Fatal(err)
	}
	e := s.Engine
	if e.Browser.ProfileDir != filepath.Join(e.ConfigDir, "p") || e.CacheTTL != 2*time.Hour || e.Wait != 0 || !slices.Equal(e.Disabled, []string{"gemini"}) {
		t.Errorf("got %+v", e)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ file, words, want string }{
		{"site: gemini\ntimout: 3", "", `config.yaml:2: unknown setting "timout"; the nearest known one is "timeout"`},
		{"guard:\n  dayly:\n", "", `config.yaml:2: unknown setting "guard.dayly"; the nearest known one is "guard.daily"`},
		{"gaurd:\n  jitter: 1s", "", `"guard.jitter"`},
		{"headless: true", "", `"browser.headless"`},
		{"allow_secrets: true", "", "unknown setting"},
		{"providers: {gemini: {enable: no}}", "", `"providers.gemini.enabled"`},
		{"providers: {duckia: {enabled: no}}", "", `"providers.duckai.enabled"`},
		{"providers: {gemini: false}", "", "providers.gemini.enabled"},
		{"providers: {gemini: {enabled: 2}}", "", "true or false"},
		{"auto: [gemini, duckia]", "", `config.yaml:1: auto lists "duckia"`},
		{"jobs: {ttl: 0s}", "", "more than zero"},
		{"wait: 1\nwait: 2", "", "config.yaml:2: wait is already set"},
		{"timeout: soon", "--timeout 5", "config.yaml:1: timeout must be"},
		{"timeout: -5s", "", "timeout must be"},
		{"timeout: [1]", "", "timeout must be"},
		{"guard: {daily: 1.9}", "", "whole number"},
		{"guard: 5", "", "guard.interval"},
		{"guard: &x {daily: *x}", "", "whole number"},
		{"browser: {args: --a --b}", "", "a list"},
		{"browser:\n  args:\n  - #lost\n", "", "a list"},
		{"browser: {port: 70000}", "", "65535"},
		{"browser: {preferred: lynx}", "", "chromium"},
		{"novelty: 1\nversion: 2", "", "config.yaml:2: this awa reads settings of version 1"},
		{"- a", "", "expected settings"},
		{"a: b: c", "", "not valid YAML"},
		{"\x00\x01", "", "config.yaml is binary"},
		{"", "AWA_TIMEOUT_MS=abc", "AWA_TIMEOUT_MS must be a number of milliseconds"},
		{"", "AWA_HEADLESS=2", "AWA_HEADLESS must be"},
		{"", "AWA_LOG_LEVEL=loud", "AWA_LOG_LEVEL must be"},
		{"", "--timeout NaN", "--timeout must be"},
		{"", "--timeout=", "--timeout must be"},
		{"", "--profile ../other", "--profile must be"},
		{"", "--headed --headless", "cannot be used together"},
		{"", "--site a --provider b", "cannot be used together"},
	} {
		_, err := load(t, c.file, strings.Fields(c.words)...)
		if e := fault.From(err); e == nil || e.Code != fault.InvalidInput || e.Fix == "" || !strings.Contains(e.Message, c.want) {
			t.Errorf("%q %s: got %v, want invalid_input with a fix and %q", c.file, c.words, err, c.want)
		}
	}
}

func TestFileEncodings(t *testing.T) {
	const file = "\r\nversion: 1\r\nguard:\r\n  daily: 7\r\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	for _, content := range []string{file, "\ufeff" + file, utf16} {
		if s, err := load(t, content); err != nil || s.Engine.Guard.Daily != 7 {
			t.Errorf("%q: %+v, %v", content, s, err)
		}
	}
}

func TestManualListsEverySetting(t *testing.T) {
	manual, err := os.ReadFile("../../../../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]string{}
	for line := range strings.Lines(string(manual)) {
		if rest, ok := strings.CutPrefix(line, "| `"); ok {
			name, row, _ := strings.Cut(rest, "`")
			rows[name] = row
		}
	}
	all := append(keys(defaults()), key{name: "providers.ID.enabled", field: boolean(new(true))})
	for _, k := range all {
		row, ok := rows[k.name]
		if !ok || !strings.Contains(row, k.env) {
			t.Errorf("docs/settings.md lacks %s %s", k.name, k.env)
		}
		if value, ok := k.field.get().(string); ok && !strings.Contains(row, value) {
			t.Errorf("docs/settings.md does not give %s the default %s", k.name, value)
		}
	}
	if len(rows) != len(all) {
		t.Errorf("docs/settings.md lists %d settings, and there are %d", len(rows), len(all))
	}
}
