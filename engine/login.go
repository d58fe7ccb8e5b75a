package engine

import (
	"context"
	"net/url"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// A LoginResult says what a site showed after the person had been there.
type LoginResult struct {
	Site string `json:"provider,omitempty"`
	URL  string `json:"url"`
	// Login is signed_in, signed_out (a guest, which the site allows) or
	// unknown (a bare address, or a site that shows no mark of either).
	Login string `json:"login"`
}

// Login opens a site, or any address, in a plain window of the profile with
// no debugging, and waits until the person closes it or done fires. For a
// site it then confirms that no gate is left, and lifts a challenge's breaker.
func (c *Client) Login(ctx context.Context, siteOrURL string, done <-chan struct{}) (*LoginResult, error) {
	if strings.Contains(siteOrURL, ".") && !strings.Contains(siteOrURL, ":") { // a site's id has no dot
		siteOrURL = "https://" + siteOrURL
	}
	result := &LoginResult{URL: siteOrURL, Login: "unknown"}
	var recipe *dsl.Recipe
	if strings.ContainsAny(siteOrURL, ":/") {
		if u, err := url.Parse(siteOrURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return nil, fault.New(fault.InvalidInput, "awa logs in only at http and https addresses").WithFix("give a whole address, as in: awa login https://example.com/")
		}
	} else {
		var err error
		if recipe, err = c.recipe(siteOrURL); err != nil {
			return nil, public(err)
		}
		if sites.Embedded(recipe) {
			return nil, fault.New(fault.InvalidInput, "%s is built into awa, and has no login", recipe.Name).WithFix(`ask it right away: awa ask --site %s "Hello"`, recipe.ID)
		}
		result.Site, result.URL = recipe.ID, string(recipe.URL)
	}
	defer c.spoilSpares()
	if err := browser.Login(ctx, c.browserOptions(), result.URL, done); err != nil {
		return nil, public(err)
	}
	if recipe == nil {
		return result, nil
	}
	err := c.onPage(ctx, recipe, func(ctx context.Context, r *run) error {
		visit, err := r.session.Visit(ctx)
		result.Login = visit.Login
		if err == nil && visit.Login == "signed_out" && recipe.Login == "required" {
			err = fault.New(fault.LoginRequired, "%s is still not signed in.", recipe.Name).WithFix("awa login --site %s", recipe.ID)
		}
		return err
	})
	if err == nil {
		err = c.guard.Lift(recipe.ID)
	}
	return result, public(err)
}
