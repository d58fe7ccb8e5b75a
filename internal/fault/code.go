package fault

// A Code names a kind of failure. Programs branch on it.
type Code string

// The codes of docs/errors.md.
const (
	InvalidInput         Code = "invalid_input"
	InvalidRecipe        Code = "invalid_recipe"
	UnknownProvider      Code = "unknown_provider"
	ProviderDisabled     Code = "provider_disabled"
	BrowserUnavailable   Code = "browser_unavailable"
	SelectorsStale       Code = "selectors_stale"
	ExtractionFailed     Code = "extraction_failed"
	AnswerInterrupted    Code = "answer_interrupted"
	SiteError            Code = "site_error"
	PromptTooLong        Code = "prompt_too_long"
	ModelUnavailable     Code = "model_unavailable"
	AttachmentFailed     Code = "attachment_failed"
	SessionModeUnknown   Code = "session_mode_unknown"
	ConversationMismatch Code = "conversation_mismatch"
	Internal             Code = "internal_error"
	LoginRequired        Code = "login_required"
	CaptchaRequired      Code = "captcha_required"
	Timeout              Code = "timeout"
	SecretDetected       Code = "secret_detected"
	LockTimeout          Code = "lock_timeout"
	RateLimitedLocally   Code = "rate_limited_locally"
	AccessBlocked        Code = "access_blocked"
	Cancelled            Code = "cancelled"
)

// Codes lists every code.
func Codes() []Code {
	return []Code{
		InvalidInput, InvalidRecipe, UnknownProvider, ProviderDisabled, BrowserUnavailable,
		SelectorsStale, ExtractionFailed, AnswerInterrupted, SiteError, PromptTooLong,
		ModelUnavailable, AttachmentFailed, SessionModeUnknown, ConversationMismatch, Internal,
		LoginRequired, CaptchaRequired, Timeout, SecretDetected, LockTimeout,
		RateLimitedLocally, AccessBlocked, Cancelled,
	}
}

// Exit returns the process exit status for the code.
func (c Code) Exit() int {
	switch c {
	case LoginRequired:
		return 2
	case CaptchaRequired:
		return 3
	case Timeout:
		return 4
	case SecretDetected:
		return 5
	case LockTimeout:
		return 6
	case RateLimitedLocally, AccessBlocked:
		return 7
	case Cancelled:
		return 130
	default:
		return 1
	}
}

// retryable reports whether the same call may work later with nobody's help.
func (c Code) retryable() bool {
	switch c {
	case Timeout, LockTimeout, RateLimitedLocally, SiteError, AnswerInterrupted:
		return true
	default:
		return false
	}
}
