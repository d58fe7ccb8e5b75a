package settings

// A key is one setting: its name in config.yaml, its variable, and the
// field that it sets.
type key struct {
	name, env string
	field     field
}

// keys lists every setting but providers.ID.enabled, bound to the fields of s.
func keys(s *Settings) []key {
	e := &s.Engine
	return []key{
		{"site", "AWA_PROVIDER", word(&e.Site, "a site's id, several with commas, or auto")},
		{"auto", "", list(&e.Auto)},
		{"profile", "AWA_PROFILE", profileName(&e.Profile)},
		{"timeout", "AWA_TIMEOUT_MS", duration(&e.Timeout)},
		{"wait", "", duration(&e.Wait)},
		{"log_level", "AWA_LOG_LEVEL", level(&s.LogLevel)},
		{"browser.path", "AWA_CHROME_PATH", program(&e.Browser.Path)},
		{"browser.preferred", "", choice(&e.Browser.Preferred, "chrome", "edge", "chromium", "brave")},
		{"browser.headless", "AWA_HEADLESS", booleanOrAuto(&e.Browser.Headless)},
		{"browser.port", "AWA_BROWSER_PORT", number(&e.Browser.Port, 65535)},
		{"browser.profile_dir", "AWA_PROFILE_DIR", path(&e.Browser.ProfileDir)},
		{"browser.args", "", arguments(&e.Browser.Args)},
		{"browser.spare", "", duration(&e.Browser.Spare)},
		{"guard.interval", "", duration(&e.Guard.Interval)},
		{"guard.jitter", "", duration(&e.Guard.Jitter)},
		{"guard.cooldown_every", "", number(&e.Guard.CooldownEvery, maxCount)},
		{"guard.cooldown", "", duration(&e.Guard.Cooldown)},
		{"guard.daily", "", number(&e.Guard.Daily, maxCount)},
		{"guard.breaker", "", duration(&e.Guard.Breaker)},
		{"cache.ttl", "", duration(&e.CacheTTL)},
		{"jobs.ttl", "", positiveDuration(&e.JobTTL)},
		{"mcp.tools", "", list(&s.MCPTools)},
	}
}

const maxCount = 1_000_000_000
