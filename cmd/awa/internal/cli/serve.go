package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/api"
	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
)

// tokenVariable is not a flag, because other accounts can read a process's arguments.
const tokenVariable = "AWA_SERVE_TOKEN"

func (a *app) serveCommand() *cobra.Command {
	var port uint16
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the sites as models, in the form of OpenAI's API",
		Long: `Serve /v1/models and /v1/chat/completions on 127.0.0.1, so that any OpenAI client
can use a site as a model. A model is a site's id, SITE/MODEL, or auto.

Once it listens, it prints the base URL and the token to use as the API key.
The token is new on each start, unless ` + tokenVariable + ` holds one.`,
		Example: `  awa serve
  ` + tokenVariable + `=$(cat token.txt) awa serve --port 9000`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), port) },
	}
	cmd.Flags().Uint16Var(&port, "port", 8722, "listen on this `PORT`; 0 picks a free one")
	settings.AddFlags(cmd.Flags(), "site", "timeout", "wait", "headed", "headless")
	return cmd
}

func (a *app) serve(ctx context.Context, port uint16) error {
	token := cmp.Or(strings.TrimSpace(os.Getenv(tokenVariable)), rand.Text())
	if len(token) < 16 {
		return invalid("%s is shorter than 16 characters", tokenVariable).WithFix("use a longer token, or unset it to have one made")
	}
	s, err := a.settings()
	if err != nil {
		return err
	}
	client, err := a.client()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil {
		return invalid("cannot serve: %w", err).WithFix("choose another port, or let awa pick one with --port 0")
	}
	defer listener.Close()
	address := struct {
		URL   string `json:"url"`
		Token string `json:"token"`
	}{"http://" + listener.Addr().String() + "/v1", token}
	a.wantJSON = !a.wantText
	if err := a.print(address, func(w io.Writer) { fmt.Fprintf(w, "URL:   %s\nToken: %s\n", address.URL, token) }); err != nil {
		return err
	}
	server := api.Server{Engine: client, Token: token, Log: s.Engine.Log}
	return server.Serve(ctx, listener)
}
