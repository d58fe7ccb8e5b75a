package standin

import "time"

// A Gate is something that stands between a person and the answer.
type Gate string

// Every site has Tour and Toast. Markup.Has tells of the others.
const (
	Login     Gate = "login"     // a signed-out visitor is stopped at once
	Wall      Gate = "wall"      // a guest is stopped after sending
	Challenge Gate = "challenge" // a check for a human
	Limit     Gate = "limit"     // the site's usage limit
	Failure   Gate = "error"     // the site's own error message
	Consent   Gate = "consent"   // a dialog that a recipe may dismiss
	Tour      Gate = "tour"      // a dialog that no recipe knows
	Toast     Gate = "toast"     // a passing notice that no recipe knows
)

// A Moment is when a page shows its gate.
type Moment string

// At OnSend the gate holds the request back, so the server receives nothing. The zero Moment is the load.
const (
	OnInput Moment = "input"
	OnSend  Moment = "send"
)

// A Page stages what a page does from the moment it is loaded. The zero Page
// is a healthy one. What happens to a reply is staged with Beats.
type Page struct {
	// Gate shows at GateOn.
	Gate   Gate   `json:",omitempty"`
	GateOn Moment `json:",omitempty"`
	// HiddenGates are in the page, but not displayed.
	HiddenGates []Gate `json:",omitempty"`
	// Guest draws the page for a visitor who is not signed in.
	Guest bool `json:",omitempty"`
	// Sidebar is HTML beside the application.
	Sidebar string `json:",omitempty"`

	// NetworkDelay holds back the page's script, and BlankFor its first drawing.
	NetworkDelay time.Duration `json:"-"`
	BlankFor     time.Duration `json:",omitempty"`
	// PaintInFrames draws only in animation frames.
	PaintInFrames bool `json:",omitempty"`

	// DeadFor draws a composer with no script behind it, then swaps in an empty one.
	// A press on the dead page starts the time anew.
	DeadFor time.Duration `json:",omitempty"`
	// SwapOnInput swaps in an empty composer just after the first input.
	SwapOnInput bool `json:",omitempty"`
	// Draft is restored at load or, with LateDraft, just after the first input.
	Draft     string `json:",omitempty"`
	LateDraft bool   `json:",omitempty"`
	// DraftFiles names files that are still attached from an earlier draft.
	DraftFiles []string `json:",omitempty"`
	// Text past CutAt is dropped, past RefuseOver cannot be sent, and past
	// ChipOver becomes a file.
	CutAt      int `json:",omitempty"`
	RefuseOver int `json:",omitempty"`
	ChipOver   int `json:",omitempty"`

	// SendDelay keeps Send off for this long after each change of the text.
	SendDelay time.Duration `json:",omitempty"`
	// TrustedOnly ignores Enter, and clicks that a script made.
	TrustedOnly bool `json:",omitempty"`
	// DeafSend makes Send do nothing.
	DeafSend bool `json:",omitempty"`
	// TurnDelay draws the exchange late, and TurnAsMarkdown reformats the prompt.
	TurnDelay      time.Duration `json:",omitempty"`
	TurnAsMarkdown bool          `json:",omitempty"`

	// History is drawn even in a new chat. Any history is drawn after HistoryDelay.
	History      []Exchange    `json:"-"`
	HistoryDelay time.Duration `json:",omitempty"`
	// KeepTurns leaves only the last so many exchanges in the page.
	KeepTurns int `json:",omitempty"`
	// IDDelay keeps a new chat's provisional address for this long.
	IDDelay time.Duration `json:",omitempty"`

	// DropTemporary ignores both the temporary flag and the button.
	DropTemporary bool `json:",omitempty"`
	// Models replaces the site's menu, which opens after MenuDelay.
	Models    []Model       `json:",omitempty"`
	MenuDelay time.Duration `json:",omitempty"`
	// StuckControls makes a click on a model or a toggle change nothing.
	StuckControls bool `json:",omitempty"`

	// UploadDelay slows each upload, and the file named FailUpload fails.
	UploadDelay time.Duration `json:"-"`
	FailUpload  string        `json:"-"`
	// ShortChips shortens and renames the files' chips.
	ShortChips bool `json:",omitempty"`
	// ImageInput adds a file input, before the real one, that takes only images.
	ImageInput bool `json:",omitempty"`
}

// Choices are the settings that a prompt is sent with.
type Choices struct {
	Model                    string
	Think, Search, Temporary bool
}

// An Exchange is a prompt and its answer in Markdown. The ID may be left out.
// HTML is markup that follows the answer.
type Exchange struct{ ID, Prompt, Answer, HTML string }
