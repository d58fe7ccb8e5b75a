package engine

import "github.com/awa-cli/awa/guard"

// CacheStats describes the answers in the cache.
type CacheStats = guard.CacheStats

// CacheStats deletes the cached answers that have expired, and describes the rest.
func (c *Client) CacheStats() (CacheStats, error) { return c.cache.Stats() }

// ClearCache deletes every cached answer, and returns how many there were.
func (c *Client) ClearCache() (int, error) { return c.cache.Clear() }

func (c *Client) cached(o *order) *Result {
	var r Result
	if o.NoCache || o.after.CacheKey == "" || !c.cache.Get(o.after.CacheKey, &r) || !o.accepts(&r) {
		return nil
	}
	r.Meta.Cached, r.Meta.Collected, r.Meta.Revised, r.Meta.RequestID = true, false, false, ""
	return &r
}
