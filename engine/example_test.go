package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/engine/browser/browsertest"
)

// newClient keeps the examples away from your own profile and the network.
// A real program passes engine.DefaultConfig() as it is.
func newClient() (client *engine.Client, done func()) {
	dir, err := os.MkdirTemp("", "awa")
	if err != nil {
		log.Fatal(err)
	}
	cfg := engine.DefaultConfig()
	cfg.ConfigDir, cfg.StateDir = dir, dir
	cfg.Browser.Headless, cfg.Browser.Args = new(true), browsertest.Args()
	if client, err = engine.New(cfg); err != nil {
		log.Fatal(err)
	}
	return client, func() {
		client.Close()
		_ = client.StopBrowser(context.Background(), false)
		_ = os.RemoveAll(dir)
	}
}

func ExampleClient_Ask() {
	client, done := newClient()
	defer done()

	result, err := client.Ask(context.Background(), engine.Request{Site: "demo", Prompt: "Why are there tides?"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Answer)
	// Output:
	// This is the awa demo page, not an AI. It only repeats your prompt:
	//
	// ```
	// Why are there tides?
	// ```
	//
	// - 4 words, 20 characters
	// - Message 1 in this chat, answered by Echo
}

func ExampleClient_Ask_stream() {
	client, done := newClient()
	defer done()

	var streamed string
	result, err := client.Ask(context.Background(), engine.Request{
		Site: "demo", Prompt: "Hello",
		OnText: func(piece string) { streamed += piece },
	})
	fmt.Println(err, streamed == result.Answer)
	// Output: <nil> true
}

func ExampleError() {
	client, done := newClient()
	defer done()

	_, err := client.Ask(context.Background(), engine.Request{Site: "demo", Prompt: " "})
	if e, ok := errors.AsType[*engine.Error](err); ok {
		fmt.Println(e.Code, "sent:", e.Sent)
	}
	// Output: invalid_input sent: no
}

func ExampleClient_Route() {
	client, done := newClient()
	defer done()

	fmt.Println(client.Route("Translate this into French: good morning").Decision)
	fmt.Println(client.Route("Fix the failing test in server.go").Decision)
	// Output:
	// delegate
	// keep
}

func ExampleClient_Sites() {
	client, done := newClient()
	defer done()

	for _, site := range client.Sites() {
		if site.ID == "demo" {
			fmt.Println(site.Name, site.Abilities)
		}
	}
	// Output: awa demo [ask temporary resume model think search attach]
}
