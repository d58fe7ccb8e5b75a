package engine

import (
	"context"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// A Conversation is a saved chat that can be resumed in this profile.
type Conversation struct {
	Name    string    `json:"name,omitempty"`
	Site    string    `json:"provider"`
	ID      string    `json:"id"`
	URL     string    `json:"url"`
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
}

func (v Conversation) isCalled(nameOrID string) bool { return v.Name == nameOrID || v.ID == nameOrID }

func (c *Client) conversations(b state.Browser) state.Document[[]Conversation] {
	return state.Document[[]Conversation]{Path: c.profileFile(b, "conversations.json")}
}

// Conversations returns the saved chats, the last used first.
func (c *Client) Conversations() ([]Conversation, error) {
	all, err := c.conversations(c.ownBrowser()).Load()
	return append([]Conversation{}, all...), public(err)
}

// Forget drops a saved chat, by name or id, from awa's list. The site keeps it.
func (c *Client) Forget(name string) error {
	return public(c.conversations(c.ownBrowser()).Update(context.Background(), func(all *[]Conversation) error {
		before := len(*all)
		if *all = slices.DeleteFunc(*all, func(v Conversation) bool { return name != "" && v.isCalled(name) }); len(*all) == before {
			return noConversation(fault.InvalidInput, name, *all)
		}
		return nil
	}))
}

// remember puts a chat first in the list. A name moves to the site's newest
// chat that was given it; the older one stays, under its id.
func (c *Client) remember(ctx context.Context, b state.Browser, site, name string, a *interp.Answer) error {
	now := time.Now().Truncate(time.Second)
	chat := Conversation{Name: name, Site: site, ID: a.Conversation, URL: a.URL, Created: now, Updated: now}
	return c.conversations(b).Update(ctx, func(all *[]Conversation) error {
		list := []Conversation{chat}
		for _, v := range *all {
			switch {
			case v.Site == chat.Site && v.ID == chat.ID:
				list[0].Name, list[0].Created = v.Name, v.Created
				continue
			case v.Site == chat.Site && v.Name == name:
				v.Name = ""
			}
			list = append(list, v)
		}
		*all = list
		return nil
	})
}

// siteOfConversation returns the site of the last used chat with a name or id, or "".
func (c *Client) siteOfConversation(nameOrID string) string {
	all, _ := c.Conversations() // findConversation reports the error
	if i := slices.IndexFunc(all, func(v Conversation) bool { return v.isCalled(nameOrID) }); i >= 0 {
		return all[i].Site
	}
	return ""
}

// findConversation resolves a name, an id or an address to the site's id and, if it is known, the address.
func (c *Client) findConversation(recipe *dsl.Recipe, given string) (id, address string, err error) {
	all, err := c.Conversations()
	if err != nil {
		return "", "", err
	}
	if i := slices.IndexFunc(all, func(v Conversation) bool { return v.Site == recipe.ID && v.isCalled(given) }); i >= 0 {
		return all[i].ID, all[i].URL, nil
	}
	if site := c.siteOfConversation(given); site != "" {
		return "", "", fault.New(fault.ConversationMismatch, "that conversation is on %s, not on %s", site, recipe.ID).WithFix("pass --site %s", site)
	}
	if id := interp.ConversationIn(recipe, given); id != "" && recipe.Allows(given) {
		return id, given, nil
	}
	// What is close to a name is a slip of the pen, although it could pass for an id.
	if nearestName(given, all) == "" && interp.ConversationIn(recipe, interp.Ask{Conversation: given}.StartURL(recipe)) == given {
		return given, "", nil
	}
	return "", "", noConversation(fault.ConversationMismatch, given, all)
}

func noConversation(code fault.Code, given string, all []Conversation) error {
	e := fault.New(code, "no saved conversation is called %q", text.Clip(given, 100)).WithFix("list them with awa conversations")
	if nearest := nearestName(given, all); nearest != "" {
		return e.WithFix("did you mean %q? awa conversations lists them", nearest)
	}
	return e
}

func nearestName(given string, all []Conversation) string {
	var names []string
	for _, v := range all {
		if v.Name != "" {
			names = append(names, v.Name)
		}
	}
	return text.Nearest(given, names)
}
