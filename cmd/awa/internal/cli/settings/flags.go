package settings

import (
	"strconv"

	"github.com/spf13/pflag"
)

// annotation marks a flag that sets a key, and holds the key's name.
const annotation = "awa_setting"

// AddFlags defines flags that override settings, by name: site (with
// provider and -p), profile, log-level, timeout, wait, headed and headless.
// Load reads them, so a command finds their values in Settings.
func AddFlags(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		key := name
		switch name {
		case "site":
			flags.StringP(name, "p", "", "the site's `ID`; see awa sites (default duckai)")
			flags.String("provider", "", "the same as --site `ID`")
			_ = flags.SetAnnotation("provider", annotation, []string{key})
		case "profile":
			flags.String(name, "", "use the browser profile, and so the logins, of this `NAME`")
		case "log-level":
			key = "log_level"
			flags.String(name, "", "log at this `LEVEL`: debug, info, warn or error (default warn)")
		case "timeout":
			flags.String(name, "", "give up after this `TIME`: seconds, or such as 2m (default 180s)")
		case "wait":
			flags.String(name, "", "wait this `TIME` for a slot or a lock (default 60s)")
		case "headed":
			key = "browser.headless"
			flags.Bool(name, false, "show the browser")
		case "headless":
			key = "browser.headless"
			flags.Bool(name, false, "hide the browser")
		default:
			panic("no setting has the flag " + name)
		}
		_ = flags.SetAnnotation(name, annotation, []string{key})
	}
}

// A flagValue is a flag that was given, as a viper.FlagValue.
type flagValue struct{ name, value string }

func (f flagValue) HasChanged() bool    { return true }
func (f flagValue) Name() string        { return f.name }
func (f flagValue) ValueString() string { return f.value }
func (f flagValue) ValueType() string   { return "string" }

// givenFlags returns the setting flags on the command line, by key.
func givenFlags(flags *pflag.FlagSet) (given map[string]flagValue, err error) {
	given = map[string]flagValue{}
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed || f.Annotations[annotation] == nil {
			return
		}
		key, value := f.Annotations[annotation][0], f.Value.String()
		if f.Name == "headed" {
			value = strconv.FormatBool(value != "true")
		}
		if other, ok := given[key]; ok && other.value != value {
			err = mistake("--%s and --%s cannot be used together", other.name, f.Name).WithFix("give only one of them")
		}
		given[key] = flagValue{f.Name, value}
	})
	return given, err
}
