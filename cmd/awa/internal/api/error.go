package api

import (
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// longestRetry is the longest refusal worth a client's automatic retry.
// OpenAI's Node client sleeps for whatever Retry-After says, a day included.
const longestRetry = time.Minute

func statusOf(code fault.Code) int {
	switch code {
	case fault.InvalidInput, fault.SecretDetected, fault.PromptTooLong, fault.ModelUnavailable:
		return http.StatusBadRequest
	case fault.LoginRequired, fault.CaptchaRequired, fault.ProviderDisabled:
		return http.StatusForbidden // clients take 401 to be about the token
	case fault.UnknownProvider:
		return http.StatusNotFound
	case fault.RateLimitedLocally, fault.AccessBlocked:
		return http.StatusTooManyRequests
	case fault.Internal, fault.InvalidRecipe:
		return http.StatusInternalServerError
	case fault.BrowserUnavailable, fault.LockTimeout, fault.Cancelled:
		return http.StatusServiceUnavailable
	case fault.Timeout:
		return http.StatusGatewayTimeout
	default:
		return http.StatusBadGateway
	}
}

func writeError(w http.ResponseWriter, r *engine.Result) {
	wait := r.RetryAfter()
	if wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	}
	retry := r.Retryable && r.Sent == fault.SentNo && wait <= longestRetry
	w.Header().Set("X-Should-Retry", strconv.FormatBool(retry))
	writeJSON(w, statusOf(r.Code), errorBody(r))
}

// refuse turns a request away before it is read.
func refuse(w http.ResponseWriter, status int, code fault.Code, message, fix string) {
	body := errorBody(ways.Failed("", fault.New(code, "%s", message).WithFix("%s", fix)))
	body["error"].(object)["type"] = errorType(status)
	writeJSON(w, status, body)
}

// errorBody is OpenAI's form of an error, with awa's own fields beside its
// four. The fix is in the message too, since that is all that clients show.
func errorBody(r *engine.Result) object {
	fields := object{
		"message": r.Message + " (fix: " + r.Fix + ")", "type": errorType(statusOf(r.Code)), "param": r.Details["param"], "code": r.Code,
		"fix": r.Fix, "sent": r.Sent, "retryable": r.Retryable,
	}
	if r.Details != nil {
		fields["details"] = r.Details
	}
	if r.Job != "" {
		fields["job"] = r.Job
	}
	return object{"error": fields}
}

func errorType(status int) string {
	switch {
	case status == http.StatusTooManyRequests:
		return "rate_limit_error"
	case status >= http.StatusInternalServerError:
		return "server_error"
	default:
		return "invalid_request_error"
	}
}
