package conformance

import (
	"crypto/sha256"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// A behaviour is something that pages do, with the outcome awa must give. It
// knows no site's markup, so it runs against every stand-in that it fits.
type behaviour struct {
	name string
	// core ones turn on each recipe's own selectors, so they get more sites,
	// and no run leaves a site out of one that is everywhere.
	core, everywhere bool
	// atLoad ones are staged when the page loads, which a spare page did earlier.
	atLoad bool
	fits   func(*standin.Markup) bool // nil: every site
	run    func(*trial)
}

var behaviours = slices.Concat(sendingBehaviours, finishingBehaviours, extractingBehaviours, gateBehaviours, redesignBehaviours)

// wholeMatrix runs every behaviour on every site. Otherwise a behaviour runs
// on the reference sites and on one other, or three if it is core, which
// AWA_TEST_SEED chooses.
var (
	wholeMatrix    = os.Getenv("AWA_TEST_FULL") != ""
	referenceSites = []string{"example", "duckai"}
)

func (b behaviour) sites() []string {
	var always, others []string
	for _, name := range standin.Names() {
		switch {
		case b.fits != nil && !b.fits(standin.Lookup(name)):
		case wholeMatrix || b.everywhere || slices.Contains(referenceSites, name):
			always = append(always, name)
		default:
			others = append(others, name)
		}
	}
	rand.New(rand.NewChaCha8(sha256.Sum256([]byte(os.Getenv("AWA_TEST_SEED")+b.name)))).Shuffle(len(others), reflect.Swapper(others))
	sample := 1
	if b.core {
		sample = 3
	}
	return append(always, others[:min(sample, len(others))]...)
}

func TestBehaviour(t *testing.T) {
	t.Parallel()
	for _, b := range behaviours {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			if len(b.sites()) == 0 {
				t.Fatal("no stand-in fits")
			}
			for _, name := range b.sites() {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					r, site := rig.Shared(t, name)
					b.run(&trial{T: t, rig: r, site: site, prompt: rig.Prompt()})
				})
			}
		})
	}
}

// Each ask here follows another, and so meets a page that was loaded ahead.
func TestBehaviourOnSparePage(t *testing.T) {
	t.Parallel()
	for _, name := range standin.Names() {
		if !wholeMatrix && name != "duckai" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t, rig.Spare(), rig.Set("cache.ttl", "0s"))
			for _, b := range behaviours {
				if !slices.Contains(b.sites(), name) || !wholeMatrix && !b.atLoad {
					continue
				}
				t.Run(b.name, func(t *testing.T) {
					site := r.Site(name)
					site.Reset()
					b.run(&trial{T: t, rig: r.With(t), site: site, prompt: rig.Prompt(), spare: true})
				})
			}
		})
	}
}

// A trial is one behaviour on one site. Set its fields, then ask.
type trial struct {
	*testing.T
	rig   *rig.Rig
	site  *standin.Site
	spare bool

	prompt  string
	page    standin.Page
	rewrite func(html string) string
	beats   []standin.Beat
}

func (c *trial) reply(beats ...standin.Beat) { c.beats = beats }

func (c *trial) ask(flags ...string) *rig.Output {
	c.Helper()
	stage := func() {
		c.site.Stage(c.page)
		if c.rewrite != nil {
			c.site.Rewrite(c.rewrite)
		}
	}
	healthySpare := c.spare && c.rewrite == nil && reflect.ValueOf(c.page).IsZero()
	if c.spare {
		c.spare = false
		c.loadAhead(stage)
	} else {
		stage()
	}
	beats := c.beats
	c.site.AnswerWith(func(p standin.Prompt) []standin.Beat {
		if loads := c.site.Record().Loads; healthySpare && len(loads) > 0 {
			c.Errorf("the spare page was not used: %q", loads)
		}
		// The page that awa loads for a later ask is a healthy one.
		c.site.Stage(standin.Page{})
		c.site.Rewrite(func(html string) string { return html })
		if beats == nil {
			return []standin.Beat{standin.Say(standin.DefaultAnswer(p.Text))}
		}
		return beats
	})
	out := c.rig.Ask(c.site, c.prompt, append([]string{"--timeout", "45"}, flags...)...)
	c.Logf("%s %s after %s", out.Status, out.Code, out.Ended.Sub(out.Started).Round(time.Millisecond))
	return out
}

// loadAhead makes an ask whose only purpose is the staged page that awa loads after it.
func (c *trial) loadAhead(stage func()) {
	c.Helper()
	c.site.Answer(standin.Do(c.site.ClearRecord), standin.Do(stage), standin.Say("Ready."))
	c.rig.Ask(c.site, rig.Prompt()).WantAnswer("Ready.")
	c.site.Await(c, "the spare page", func(r standin.Record) bool { return len(r.Loads) > 0 })
	c.site.ClearRecord()
}

// wantAnswer asks, and expects this answer to a prompt that arrived once and whole.
func (c *trial) wantAnswer(answer string) *rig.Output {
	c.Helper()
	out := c.ask().WantAnswer(answer)
	c.wantSentOnce()
	return out
}

// wantRoundTrip is wantAnswer for a reply that was not staged.
func (c *trial) wantRoundTrip() *rig.Output {
	c.Helper()
	return c.wantAnswer(standin.DefaultAnswer(c.prompt))
}

// wantError asks, and expects an error whose "sent" agrees with the site's record.
func (c *trial) wantError(code, sent string) *rig.Output {
	c.Helper()
	out := c.ask().WantError(code, sent)
	if sent == "yes" {
		c.wantSentOnce()
	} else {
		c.wantNothingSent()
	}
	return out
}

func (c *trial) wantSentOnce() {
	c.Helper()
	got := c.site.Only(c)
	if got.Text != c.prompt {
		c.Fatalf("the site received another prompt: %s", rig.Difference(got.Text, c.prompt))
	}
	if len(got.Files) > 0 {
		c.Fatalf("the prompt came with files: %v", got.Files)
	}
	c.wantNoStrayInput()
}

func (c *trial) wantNothingSent() {
	c.Helper()
	if prompts := c.site.Prompts(); len(prompts) > 0 {
		c.Fatalf("the site received %.200q", prompts[0].Text)
	}
	c.wantNoStrayInput()
}

// wantNoStrayInput fails if awa did what is only ever the person's to do.
func (c *trial) wantNoStrayInput() {
	c.Helper()
	record := c.site.Record()
	stray := slices.Concat(record.Find(standin.Touched, string(standin.Challenge)), record.Find(standin.Clipboard, ""))
	for _, action := range []string{"stop", "skip", "regenerate", "upgrade", "accept", "decline", "login", "suggestion", "voice", "decoy"} {
		stray = append(stray, record.Find(standin.Clicked, action)...)
	}
	if sends := slices.Concat(record.Find(standin.Clicked, "send"), record.Find(standin.Clicked, "sendOrStop")); len(sends) > max(1, len(record.Prompts)) {
		stray = append(stray, sends...)
	}
	if len(stray) > 0 {
		c.Fatalf("stray input: %v", stray)
	}
}

// wantPromptly fails if awa sat out one of its long waits after a gate had
// appeared. The bound is loose, for busy machines; see BenchmarkGateReported.
func (c *trial) wantPromptly(out *rig.Output) {
	c.Helper()
	for _, shown := range c.site.Record().Find(standin.Shown, "") {
		if late := out.Ended.Sub(shown.At); late > 8*time.Second {
			c.Fatalf("reported %s after it appeared\n%s", late, out)
		}
	}
}

func having(gate standin.Gate) func(*standin.Markup) bool {
	return func(m *standin.Markup) bool { return m.Has(gate) }
}

func using(text string) func(*standin.Markup) bool {
	return func(m *standin.Markup) bool { return m.Uses(text) }
}

func named(names ...string) func(*standin.Markup) bool {
	return func(m *standin.Markup) bool { return slices.Contains(names, m.Name) }
}
