package cli

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine/page"
)

func (a *app) cookiesCommand() *cobra.Command {
	cmd := a.listCookiesCommand("cookies", "List, export or import cookies")
	cmd.Long = `List the cookies of the active tab's site, without their values unless asked.
They can be exported to a file that only you can read, and imported from one.`
	cmd.Example = `  awa page cookies
  awa page cookies export site.json --domain example.com
  awa page cookies import site.json --profile work`

	export := &cobra.Command{
		Use: "export FILE", Short: "Write cookies, with their values, to a private file",
		Example: "  awa page cookies export all.json --all", Args: needArgs("FILE"),
	}
	jar := jarFlags(export)
	cmd.AddCommand(
		a.listCookiesCommand("list", "List cookies"),
		a.verb(export, "tab", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
			return v.ExportCookies(ctx, *jar, args[0])
		}),
		a.verb(&cobra.Command{
			Use: "import FILE", Short: "Add the cookies of an exported file, and give their number",
			Example: "  awa page cookies import site.json", Args: needArgs("FILE"),
		}, "start", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
			return v.ImportCookies(ctx, args[0])
		}),
	)
	return cmd
}

func (a *app) listCookiesCommand(name, short string) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Example: "  awa page cookies list --values"}
	jar := jarFlags(cmd)
	values := cmd.Flags().Bool("values", false, "show the values, which are as good as passwords")
	return a.verb(cmd, "tab", func(ctx context.Context, v page.Verbs, _ []string) (*page.Result, error) {
		return v.Cookies(ctx, *jar, *values)
	})
}

func jarFlags(cmd *cobra.Command) *page.Jar {
	var jar page.Jar
	cmd.Flags().StringVar(&jar.Domain, "domain", "", "take those of this `DOMAIN` and its subdomains")
	cmd.Flags().BoolVar(&jar.All, "all", false, "take those of every site")
	cmd.MarkFlagsMutuallyExclusive("domain", "all")
	return &jar
}

func cookieTable(w io.Writer, cookies []page.Cookie) {
	rows := [][]string{{"NAME", "DOMAIN", "PATH", "EXPIRES", "VALUE"}}
	for _, c := range cookies {
		expires, value := "session", "(hidden)"
		if c.Expires > 0 {
			expires = time.Unix(int64(c.Expires), 0).Format(time.DateOnly)
		}
		if c.Value != nil {
			value = *c.Value
		}
		rows = append(rows, []string{c.Name, c.Domain, c.Path, expires, value})
	}
	table(w, rows)
}
