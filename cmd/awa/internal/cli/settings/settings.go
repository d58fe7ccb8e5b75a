// Package settings reads awa's settings from flags, the environment and
// config.yaml, in that order of strength.
package settings

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// Settings are the values in effect.
type Settings struct {
	Engine   engine.Config
	LogLevel slog.Level
	// MCPTools lists the groups of tools that awa mcp offers; empty for its default.
	MCPTools []string
	// File is the path of config.yaml, whether or not it exists.
	File string
	// Values lists every setting, in the order of the manual.
	Values []Value
}

// A Value is one setting and where it came from.
type Value struct {
	Key   string `json:"-"`
	Value any    `json:"value"`
	// Source is flag, env, file or default.
	Source string `json:"source"`
	// From is the flag, the variable, or the file and line.
	From string `json:"from,omitempty"`
}

// Load reads and checks the settings. Of flags it reads those that AddFlags
// defined. Logs go to log. Every mistake is invalid_input.
func Load(flags *pflag.FlagSet, log io.Writer) (*Settings, error) {
	s := defaults()
	if s.Engine.ConfigDir == "" {
		return nil, mistake("awa has no folder for its settings and state, because the system names no home").
			WithFix("set AWA_HOME to a folder that this process may write to")
	}
	s.File = filepath.Join(s.Engine.ConfigDir, "config.yaml")
	file, err := readFile(s.File)
	if err != nil {
		return nil, err
	}
	given, err := givenFlags(flags)
	if err != nil {
		return nil, err
	}

	// The keys are flat, so that viper never takes a dot for nesting.
	v := viper.NewWithOptions(viper.KeyDelimiter("\x00"))
	if err := v.MergeConfigMap(file.values); err != nil {
		return nil, err
	}
	for _, k := range keys(s) {
		origin := Value{Key: k.name, Source: "default"}
		if at, ok := file.places[k.name]; ok {
			origin.Source, origin.From = "file", at
		}
		if k.env != "" && os.Getenv(k.env) != "" {
			origin.Source, origin.From = "env", k.env
			err = v.BindEnv(k.name, k.env)
		}
		if flag, ok := given[k.name]; ok {
			origin.Source, origin.From = "flag", "--"+flag.Name()
			err = errors.Join(err, v.BindFlagValue(k.name, flag))
		}
		if err != nil {
			return nil, err
		}
		if origin.Source != "default" {
			if err := k.apply(v.Get(k.name), origin, s.Engine.ConfigDir); err != nil {
				return nil, err
			}
		}
		origin.Value = k.field.get()
		s.Values = append(s.Values, origin)
	}
	if err := errors.Join(s.checkAuto(file), s.applyProviders(file)); err != nil {
		return nil, err
	}
	s.Engine.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: s.LogLevel}))
	return s, nil
}

func defaults() *Settings {
	s := &Settings{Engine: engine.DefaultConfig(), LogLevel: slog.LevelWarn}
	s.Engine.Site, s.Engine.Auto = sites.Default, sites.Auto()
	return s
}

// checkAuto refuses a misspelt id, which an ask would pass over in silence.
func (s *Settings) checkAuto(file *file) error {
	place, ok := file.places["auto"]
	if !ok {
		return nil
	}
	ids := s.Engine.Catalog().IDs()
	for _, id := range s.Engine.Auto {
		if !slices.Contains(ids, id) {
			return mistake("%s: auto lists %q, which is not a site", place, id).WithFix("did you mean %s?", nearest(id, ids)).With("key", "auto")
		}
	}
	return nil
}

// applyProviders sets providers.ID.enabled, the one key that holds a name.
func (s *Settings) applyProviders(file *file) error {
	for _, id := range file.providers {
		var enabled bool
		k := key{name: "providers." + id + ".enabled", field: boolean(&enabled)}
		origin := Value{Key: k.name, Source: "file", From: file.places[k.name]}
		if ids := s.Engine.Catalog().IDs(); !slices.Contains(ids, id) {
			return unknownKey(origin.From, k.name, "providers."+nearest(id, ids)+".enabled")
		}
		if err := k.apply(file.values[k.name], origin, ""); err != nil {
			return err
		}
		if !enabled {
			s.Engine.Disabled = append(s.Engine.Disabled, id)
		}
		origin.Value = enabled
		s.Values = append(s.Values, origin)
	}
	return nil
}

func (k key) apply(raw any, origin Value, configDir string) error {
	in := input{raw: raw, env: origin.Source == "env"}
	if origin.Source == "file" {
		in.dir = configDir
	}
	if k.field.set(in) {
		return nil
	}
	name, want := origin.From, k.field.want
	if origin.Source == "file" {
		name = fmt.Sprintf("%s: %s", origin.From, k.name)
	}
	if in.env && k.field.wantInEnv != "" {
		want = k.field.wantInEnv
	}
	return mistake("%s must be %s", name, want).WithFix("correct %s, or leave it out", origin.From).With("key", k.name)
}

func mistake(format string, args ...any) *fault.Error {
	return fault.New(fault.InvalidInput, format, args...).At("settings")
}
