package browser

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestOtherAccounts(t *testing.T) {
	const system = "root:x:0:0::/root:/bin/bash\ndb:x:101:104::/var/db:/bin/bash\nnobody:x:65534:65534::/:/bin/sh\n"
	const first = "first:x:1000:1000::/home/first:/bin/zsh\n"
	for passwd, want := range map[string]bool{
		system + first: false,
		system + first + "builder:x:30001:30000::/:/usr/sbin/nologin\n": false,
		system + first + "second:x:1001:1001::/home/second:/bin/sh\n":   true,
		system + first + "+::::::\n":                                    true,
		system:                                                          true,
	} {
		if got := othersIn(passwd, 1000); got != want {
			t.Errorf("got %v for\n%s", got, passwd)
		}
	}
}

func TestEveryPlaceIsKnownByItsName(t *testing.T) {
	t.Setenv("ProgramFiles", "/programs")
	for _, name := range Names() {
		for _, goos := range []string{"linux", "darwin", "windows"} {
			all := places(name, goos)
			if len(all) == 0 || slices.ContainsFunc(all, func(path string) bool { return nameOf(path) != name }) {
				t.Errorf("%s on %s: %q", name, goos, all)
			}
		}
	}
}

func TestProfilesStayApart(t *testing.T) {
	var places []string
	for _, o := range []Options{{}, {Profile: "work"}, {ProfileDir: "mine"}, {ProfileDir: "mine", Profile: "work"}} {
		o.StateDir = "state"
		p, err := newProfile(o)
		if err != nil || !filepath.IsAbs(p.dataDir("chrome")) || slices.Contains(places, p.run) || slices.Contains(places, p.dataDir("chrome")) {
			t.Fatalf("%+v: %+v, %v", o, p, err)
		}
		places = append(places, p.run, p.dataDir("chrome"))
	}
	for _, name := range []string{".", "..", "a/b", `a\b`, "-x", "a b", "c:", "@1"} {
		if _, err := newProfile(Options{StateDir: "state", Profile: name}); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
