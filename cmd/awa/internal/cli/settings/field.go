package settings

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/awa-cli/awa/internal/text"
)

// An input is a value as it was written. viper's own conversions are not
// used: they read 30 as nanoseconds, and nonsense as zero.
type input struct {
	raw any    // a string or a []string
	env bool   // it came from the environment
	dir string // what a relative path starts from; empty for the working folder
}

// A field reads and shows one kind of value.
type field struct {
	want, wantInEnv string // completes "KEY must be"
	set             func(input) (ok bool)
	get             func() any
}

// scalar returns a field that takes a single value.
func scalar[T any](p *T, want string, parse func(s string, in input) (T, bool)) field {
	return field{
		want: want,
		get:  func() any { return *p },
		set: func(in input) bool {
			s, ok := in.raw.(string)
			if ok {
				*p, ok = parse(strings.TrimSpace(s), in)
			}
			return ok
		},
	}
}

func word(p *string, want string) field {
	return scalar(p, want, func(s string, _ input) (string, bool) { return s, s != "" })
}

func choice(p *string, choices ...string) field {
	return scalar(p, "one of "+strings.Join(choices, ", "), func(s string, _ input) (string, bool) {
		s = strings.ToLower(s)
		return s, s == "" || slices.Contains(choices, s)
	})
}

func profileName(p *string) field {
	return scalar(p, "a name of up to 64 letters, digits, dots, dashes and underscores", func(s string, _ input) (string, bool) {
		other := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
		}
		return s, s != "" && len(s) <= 64 && s[0] != '.' && !strings.ContainsFunc(s, other)
	})
}

func number(p *int, most int) field {
	return scalar(p, fmt.Sprintf("a whole number from 0 to %d", most), func(s string, _ input) (int, bool) {
		n, err := strconv.Atoi(s)
		return n, err == nil && n >= 0 && n <= most
	})
}

func parseBool(s string, _ input) (value, ok bool) {
	switch strings.ToLower(s) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	default:
		return false, false
	}
}

func boolean(p *bool) field { return scalar(p, "true or false", parseBool) }

func booleanOrAuto(p **bool) field {
	f := scalar(p, "true, false or auto", func(s string, in input) (*bool, bool) {
		if strings.EqualFold(s, "auto") {
			return nil, true
		}
		b, ok := parseBool(s, in)
		return &b, ok
	})
	f.get = func() any {
		if *p == nil {
			return "auto"
		}
		return **p
	}
	return f
}

func level(p *slog.Level) field {
	f := scalar(p, "one of debug, info, warn, error", func(s string, _ input) (slog.Level, bool) {
		var l slog.Level
		err := l.UnmarshalText([]byte(s))
		return l, err == nil
	})
	f.get = func() any { return strings.ToLower(p.String()) }
	return f
}

func duration(p *time.Duration) field {
	f := scalar(p, WantDuration, func(s string, in input) (time.Duration, bool) {
		if in.env {
			return parseDuration(s, "ms")
		}
		return ParseDuration(s)
	})
	f.wantInEnv = "a number of milliseconds, such as 180000"
	f.get = func() any { return text.Duration(*p) }
	return f
}

// positiveDuration is for what cannot be turned off.
func positiveDuration(p *time.Duration) field {
	f := duration(p)
	set := f.set
	f.want = "more than zero: " + f.want
	f.set = func(in input) bool { return set(in) && *p > 0 }
	return f
}

// WantDuration describes what ParseDuration accepts.
const WantDuration = "a number of seconds, or a time with its unit such as 90s, 2m or 1h30m"

// ParseDuration reads a time with its unit, or a bare number of seconds.
// It refuses a negative one.
func ParseDuration(s string) (d time.Duration, ok bool) { return parseDuration(s, "s") }

func parseDuration(s, bareUnit string) (time.Duration, bool) {
	if strings.Trim(s, "0123456789.") == "" {
		s += bareUnit
	}
	d, err := time.ParseDuration(s)
	// The bound keeps sums of durations from overflowing.
	return d, err == nil && d >= 0 && d <= 20*365*24*time.Hour
}

func path(p *string) field { return scalar(p, "a path", parsePath) }

// program is path, but leaves a bare name to be looked up in PATH.
func program(p *string) field {
	return scalar(p, "a path", func(s string, in input) (string, bool) {
		if filepath.Base(s) == s {
			return s, true
		}
		return parsePath(s, in)
	})
}

// parsePath makes a path absolute, since background processes read it too.
func parsePath(s string, in input) (string, bool) {
	switch {
	case s == "" || filepath.IsAbs(s):
		return s, true
	case strings.HasPrefix(filepath.ToSlash(s), "~/"):
		home, err := os.UserHomeDir()
		return filepath.Join(home, s[2:]), err == nil
	}
	abs, err := filepath.Abs(filepath.Join(in.dir, s))
	return abs, err == nil
}

// list takes a YAML list, or one value with commas.
func list(p *[]string) field {
	return field{
		want: "a list, such as [a, b]",
		get:  func() any { return append([]string{}, *p...) },
		set: func(in input) bool {
			items, ok := in.raw.([]string)
			if s, single := in.raw.(string); single {
				items, ok = strings.FieldsFunc(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }), true
			}
			*p = items
			return ok && !slices.Contains(items, "")
		},
	}
}

// arguments takes a YAML list only: an argument may hold commas and spaces.
func arguments(p *[]string) field {
	f := list(p)
	f.want = "a list with one argument in each item, such as ['--lang=en']"
	f.set = func(in input) bool {
		items, ok := in.raw.([]string)
		*p = items
		return ok && !slices.Contains(items, "")
	}
	return f
}
