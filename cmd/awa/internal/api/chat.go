package api

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// maxBodyBytes fits the longest prompt with every byte escaped.
const maxBodyBytes = 8 * engine.MaxPromptBytes

// A chat is a checked request for a completion.
type chat struct {
	request engine.Request
	model   string
	stream  bool
	// ignored names the hints that were given, and that a site cannot take.
	ignored []string
}

func readChat(body io.Reader) (chat, error) {
	var c chat
	source, err := text.Read("the request", body, maxBodyBytes+1)
	if err != nil {
		if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return c, tooLarge
		}
		return c, invalid("", "the request cannot be read as text").WithFix("send JSON in UTF-8")
	}
	var params object
	if json.Unmarshal([]byte(source), &params) != nil {
		return c, invalid("", "the request is not a JSON object").WithFix(`send {"model": SITE, "messages": [{"role": "user", "content": TEXT}]}`)
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if params[name] != nil {
			if err := c.set(name, params[name]); err != nil {
				return c, err
			}
		}
	}
	c.request.Site, c.request.Model, _ = strings.Cut(c.model, "/")
	c.request.Prompt, err = prompt(params["messages"])
	return c, err
}

// set applies one parameter. Those that only tune or label a completion are
// let through, as clients send them unasked. Those that promise something
// about the answer are refused, unless they ask for nothing.
func (c *chat) set(name string, value any) error {
	ok := true
	switch name {
	case "messages", "stream_options", "user", "safety_identifier", "metadata", "store", "service_tier",
		"prompt_cache_key", "prompt_cache_retention", "parallel_tool_calls":
	case "model":
		c.model, ok = value.(string)
	case "stream":
		c.stream, ok = value.(bool)
	case "reasoning_effort":
		_, ok = value.(string)
		c.request.Think = value != "none" && value != "minimal"
	case "web_search_options":
		_, ok = value.(object)
		c.request.Search = true
	case "temperature", "top_p", "frequency_penalty", "presence_penalty", "seed", "verbosity", "max_tokens", "max_completion_tokens":
		c.ignored = append(c.ignored, name)
	default:
		harmless, known := map[string][]any{
			"tools": {[]any{}}, "functions": {[]any{}}, "tool_choice": {"none", "auto"}, "function_call": {"none", "auto"},
			"n": {1.0}, "stop": {[]any{}}, "logprobs": {false}, "top_logprobs": {0.0}, "logit_bias": {object{}},
			"response_format": {object{"type": "text"}}, "modalities": {[]any{"text"}}, "audio": nil, "prediction": nil,
		}[name]
		if !known {
			name = text.Clip(name, 40)
			return invalid(name, "unknown parameter %q", name).WithFix("leave it out")
		}
		if !slices.ContainsFunc(harmless, func(h any) bool { return reflect.DeepEqual(h, value) }) {
			return invalid(name, "%s is not supported: a chat site takes text and gives one answer in text", name).WithFix("leave %s out", name)
		}
	}
	if !ok {
		return invalid(name, "%s has the wrong type", name).WithFix("give it as OpenAI's API does")
	}
	return nil
}

// prompt joins messages into one prompt, each under a label for its role. A
// lone message from the user is sent as it is.
func prompt(value any) (string, error) {
	messages, _ := value.([]any)
	var (
		turns       []string
		role, words string
	)
	for i, item := range messages {
		m, _ := item.(object)
		role, _ = m["role"].(string)
		label := map[string]string{"system": "System", "developer": "System", "user": "User", "assistant": "Assistant"}[role]
		if calls, _ := m["tool_calls"].([]any); label == "" || len(calls) > 0 || m["function_call"] != nil {
			return "", invalid("messages", "messages[%d] is a tool call, or has a role other than system, developer, user or assistant", i).
				WithFix("send only messages of those roles; tools are not supported")
		}
		var ok bool
		if words, ok = contentText(m["content"]); !ok {
			return "", invalid("messages", "the content of messages[%d] is not text", i).WithFix("send text only; images, audio and files are not supported")
		}
		if strings.TrimSpace(words) != "" {
			turns = append(turns, label+":\n"+words)
		}
	}
	switch {
	case strings.TrimSpace(words) == "":
		return "", invalid("messages", "messages must be a list whose last message has text").WithFix("end it with the user's message")
	case role == "assistant":
		return "", invalid("messages", "a site cannot continue the assistant's message").WithFix("end the messages with one from the user")
	case len(turns) == 1 && role == "user":
		return words, nil
	}
	return strings.Join(turns, "\n\n"), nil
}

// contentText returns the text of a string, or of a list of text parts.
func contentText(content any) (string, bool) {
	parts, isList := content.([]any)
	if !isList {
		s, ok := content.(string)
		return s, ok
	}
	texts := make([]string, len(parts))
	for i, item := range parts {
		part, _ := item.(object)
		var ok bool
		if texts[i], ok = part["text"].(string); !ok || part["type"] != "text" {
			return "", false
		}
	}
	return strings.Join(texts, "\n"), true
}

// invalid returns an invalid_input error about a parameter, if one is named.
func invalid(param, format string, args ...any) *fault.Error {
	err := ways.Invalid(format, args...)
	if param != "" {
		return err.With("param", param)
	}
	return err
}
