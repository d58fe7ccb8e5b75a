// Package batch asks a list of prompts in order, and remembers how far it
// got, so that a second run sends none of them twice.
package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// MaxItems bounds the prompts in one batch.
const MaxItems = 10_000

// An Item is one line of a batch.
type Item struct {
	Line int
	// ID is the line's own label, which its result repeats.
	ID      json.RawMessage
	Request engine.Request
	// Attach holds the line's own paths and globs, as written.
	Attach []string
}

// Parse reads one prompt or one JSON object a line, skipping blank lines.
// Each request starts as a copy of base. One bad line fails the whole list,
// so that a mistake costs no quota.
func Parse(name, content string, base engine.Request) ([]Item, error) {
	whole := strings.TrimSpace(content)
	if whole == "" {
		return nil, ways.Invalid("%s holds no prompts", name).WithFix("give --file FILE, with one prompt or one JSON object a line")
	}
	if (whole[0] == '[' || whole[0] == '{' && strings.Contains(whole, "\n")) && json.Valid([]byte(whole)) {
		return nil, ways.Invalid("%s is one JSON document, not JSON Lines", name).WithFix("put one object on each line; jq -c '.[]' does that to an array")
	}
	ext := strings.ToLower(filepath.Ext(name))
	if ext == ".csv" || ext == ".tsv" {
		// Read as lines, its heading, its quotes and its empty rows would all be sent.
		return nil, ways.Invalid("%s is a table, not a list of prompts", name).WithFix("save the column of prompts as a .txt file, one a line, or as JSON Lines")
	}
	onlyJSON := ext == ".jsonl" || ext == ".ndjson"
	var items []Item
	number, seenJSON := 0, false
	for line := range strings.Lines(content) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if len(items) == MaxItems {
			return nil, ways.Invalid("%s holds more than %d prompts", name, MaxItems).WithFix("split it into smaller files")
		}
		item := Item{Line: number, Request: base}
		// A prompt may begin with a brace, but a broken object must not be sent as one.
		if onlyJSON || line[0] == '{' && (seenJSON || strings.Contains(line, "prompt") || json.Valid([]byte(line))) {
			seenJSON = true
			if err := item.decode(line); err != nil {
				return nil, ways.Invalid("%s:%d: %w", name, number, err).
					WithFix(`correct that line, as in {"prompt": "…", "site": "duckai"}; awa batch --help lists the keys`).With("line", number)
			}
		} else {
			item.Request.Prompt = line
		}
		items = append(items, item)
	}
	return items, nil
}

func (item *Item) decode(line string) error {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(line), &object) != nil {
		return errors.New("not a valid JSON object")
	}
	r := &item.Request
	var site, provider string
	var timeoutMs uint32
	targets := map[string]any{
		"prompt": &r.Prompt, "id": &item.ID, "site": &site, "provider": &provider,
		"model": &r.Model, "think": &r.Think, "search": &r.Search, "attach": (*paths)(&item.Attach),
		"temporary": &r.Temporary, "saved": &r.Saved, "name": &r.Name, "resume": &r.Resume,
		"keep": &r.Keep, "reuse": &r.Reuse, "no_cache": &r.NoCache,
		"timeout": (*duration)(&r.Timeout), "timeout_ms": &timeoutMs,
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		target, ok := targets[key]
		if !ok {
			if near := text.Nearest(key, slices.Sorted(maps.Keys(targets))); near != "" {
				return fmt.Errorf("unknown key %q; did you mean %q?", key, near)
			}
			return fmt.Errorf("unknown key %q", text.Clip(key, 24))
		}
		if string(object[key]) != "null" && json.Unmarshal(object[key], target) != nil {
			return fmt.Errorf("%q must be %s", key, kind(target))
		}
	}
	if strings.TrimSpace(r.Prompt) == "" {
		return errors.New(`"prompt" is missing or empty`)
	}
	r.Site = cmp.Or(site, provider, r.Site)
	r.Timeout = cmp.Or(time.Duration(timeoutMs)*time.Millisecond, r.Timeout)
	return nil
}

func kind(target any) string {
	switch target.(type) {
	case *bool:
		return "true or false"
	case *uint32:
		return "a whole number"
	case *paths:
		return "a path, or a list of paths"
	case *duration:
		return settings.WantDuration
	default:
		return "a string"
	}
}

// paths is one string or a list of them.
type paths []string

func (p *paths) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(p))
}

// A duration is a number or a string, read as --timeout is.
type duration time.Duration

func (d *duration) UnmarshalJSON(data []byte) error {
	parsed, ok := settings.ParseDuration(strings.Trim(string(data), `"`))
	if !ok {
		return errors.New("not a duration")
	}
	*d = duration(parsed)
	return nil
}
