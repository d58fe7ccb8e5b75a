// Command embedder is someone else's program that uses the library.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/awa-cli/awa/engine"
)

func main() {
	config := engine.DefaultConfig()
	config.Browser.Headless, config.Browser.Args = new(true), os.Args[2:]
	config.Guard.Interval, config.Guard.Jitter = 0, 0
	client, err := engine.New(config)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	result, _ := client.Ask(context.Background(), engine.Request{Site: "demo", Prompt: os.Args[1]})
	if err := json.NewEncoder(os.Stdout).Encode(result); err != nil {
		log.Print(err)
	}
}
