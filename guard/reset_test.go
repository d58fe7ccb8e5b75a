package guard

import (
	"cmp"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// A Wednesday, 13:00 UTC.
var afternoon = time.Date(2027, 1, 6, 14, 0, 0, 0, time.FixedZone("", 3600))

func TestResetIn(t *testing.T) {
	for words, want := range map[string]string{
		"Try again in 3 hours.":                                       "3h",
		"16h 20m before limit is gone. Wait or upgrade":               "16h20m",
		"16 hours 20 minutes before limit is gone":                    "16h20m",
		"Resets in 1h30m":                                             "1h30m",
		"Please wait 45 seconds":                                      "45s",
		"Come back in about an hour":                                  "1h",
		"try again in half an hour":                                   "30m",
		"Retry after 1.5 hours":                                       "1h30m",
		"Resets in 2 days, 3 hours and 5 minutes":                     "51h5m",
		"Resets in 01:02:03":                                          "1h2m3s",
		"Your account is suspended for 24 hours":                      "24h",
		"6-hour usage limit reached. Try again in 12 min.":            "12m",
		"You sent 40 messages in 3 hours. Try again in 10 minutes":    "10m",
		"Your limit resets at 5:00\u202fPM":                           "3h",
		"You've hit your limit. It resets at 9am":                     "19h",
		"out of messages until 12:30 a.m.":                            "10h30m",
		"Try again after 1:59 PM":                                     "1m",
		"Try again tomorrow at 3:15 PM":                               "25h15m",
		"Try again tomorrow.":                                         "10h",
		"The daily limit resets at 00:00 UTC":                         "11h",
		"resets at midnight Pacific Time":                             "19h",
		"resets at 22:00 (GMT+8)":                                     "1h",
		"Limit resets on Jan 7, 2:00 PM":                              "24h",
		"Available again on 8 January 2027 at 14:00":                  "48h",
		"resets Friday at 2 PM":                                       "48h",
		"retry after 2027-01-06T15:00:00Z":                            "2h",
		"until 1/7/2027, 2:00:00 PM":                                  "24h",
		"Limite de messages atteinte, réinitialisée dans 2 heures":    "2h",
		"réinitialisée dans 2h30":                                     "2h30m",
		"réinitialisée dans 1 h et 5 min":                             "1h5m",
		"Votre limite est réinitialisée à 17h30":                      "3h30m",
		"Réessayez après 17h30":                                       "3h30m",
		"Versuche es in 2 Stunden und 10 Minuten erneut":              "2h10m",
		"Versuche es in einer Stunde erneut":                          "1h",
		"Dein Limit wird um 17:00 Uhr zurückgesetzt":                  "3h",
		"Morgen um 8 Uhr wieder verfügbar":                            "18h",
		"Inténtalo de nuevo en 20 minutos":                            "20m",
		"消息发送过于频繁，请 20 分钟后再试":                                         "20m",
		"额度已用完，3小时15分钟后恢复":                                            "3h15m",
		"请半小时后重试":                                                     "30m",
		"请二十分钟后重试":                                                    "20m",
		"额度将于下午５：００重置":                                                "3h",
		"请明天再试":                                                       "10h",
		"禁言至 2027年1月7日 14:00":                                         "24h",
		"Try again in 99999999999999999999 days":                      "168h",
		"You have reached the maximum number of messages for one day": "",
		"6-hour usage limit reached":                                  "",
		"You can send 40 messages every 3 hours. Try again later.":    "",
		"Too many requests in 1 hour. Try again later.":               "",
		"Try again after 5 messages":                                  "",
		"Error 429 at 10:15":                                          "",
		"Try again at 77:99":                                          "",
		"Blocked until 2020-01-01":                                    "",
		"消息发送过于频繁，请稍后再试":                                              "",
		"": "",
	} {
		d, err := time.ParseDuration(cmp.Or(want, "0"))
		must(t, err)
		if got := ResetIn(words, afternoon); got != d {
			t.Errorf("%q: got %s, want %s", words, got, d)
		}
	}
}

func TestResetInIsBounded(t *testing.T) {
	notices := rapid.StringMatching(`((in|wait|reset|at|until|à|UTC\+|jan|h|m|pm|days|小时|后|十|点|月|日|[0-9]{1,5}|[:./-]) ?){0,12}`)
	for seed := range 2000 {
		words := notices.Example(seed)
		if d := ResetIn(words, afternoon); d < 0 || d > longestReset {
			t.Fatalf("%q: %s", words, d)
		}
	}
}
