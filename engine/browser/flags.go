package browser

import (
	"os"
	"runtime"
	"strconv"
)

// A desktop's size, so that sites do not fold their controls away.
const windowWidth, windowHeight = 1280, 900

// plainFlags are the arguments that every mode shares, a login included.
func plainFlags(dir string) []string {
	flags := []string{
		"--user-data-dir=" + dir,
		"--no-first-run",
		"--no-default-browser-check",
		"--disable-search-engine-choice-screen",
		"--disable-sync",
		"--disable-background-mode",
		"--hide-crash-restore-bubble",
		"--log-level=2", // errors only: lower levels would copy pages' consoles to the log
	}
	if madeByAwa(dir) {
		// Keeps session cookies, or the restart that follows every login would
		// end some sites' logins. No tabs come back: prepare has removed them.
		flags = append(flags, "--restore-last-session")
	}
	if runtime.GOOS != "linux" {
		return flags
	}
	if madeByAwa(dir) {
		// A keyring is there in a terminal and missing under an agent or ssh,
		// and the browser discards the cookies that it cannot decrypt.
		flags = append(flags, "--password-store=basic")
	}
	if os.Geteuid() == 0 { // the browser refuses to run as root with its sandbox
		flags = append(flags, "--no-sandbox")
	}
	return flags
}

func visibleFlags() []string {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return []string{"--ozone-platform=wayland"}
	}
	return nil
}

// drivenFlags are the arguments of a browser that awa will drive.
func drivenFlags(r *record) []string {
	flags := append(plainFlags(r.ProfileDir),
		// With debugging on, this also keeps the browser alive with no window.
		"--no-startup-window",
		"--disable-background-timer-throttling",
		"--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding",
		"--window-size="+strconv.Itoa(windowWidth)+","+strconv.Itoa(windowHeight),
	)
	// After a click or a key the browser would hold the page's timers back until the next frame.
	unwanted := "DeferRendererTasksAfterInput"
	if r.AskedHeadless {
		flags = append(flags, "--headless=new", "--mute-audio")
		// The browser would draw these parts of its own interface for every
		// window, in a process that costs more than the page does.
		unwanted += ",WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton"
	} else {
		flags = append(flags, visibleFlags()...)
	}
	flags = append(flags, "--disable-features="+unwanted)
	if r.Transport == TransportPipe {
		return append(flags, "--remote-debugging-pipe")
	}
	return append(flags, "--remote-debugging-port="+strconv.Itoa(r.Port))
}
