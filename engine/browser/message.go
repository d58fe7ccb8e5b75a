package browser

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Messages can be many megabytes long, and their routing is at their two
// ends: a call or reply begins with its id, and the session comes last.

const (
	idPrefix      = `{"id":`
	sessionPrefix = `,"sessionId":"`
)

// cutID splits a call or reply into its id and what follows it.
func cutID(message []byte) (id int, rest []byte, ok bool) {
	rest, ok = bytes.CutPrefix(message, []byte(idPrefix))
	end := bytes.IndexByte(rest[:min(len(rest), 20)], ',')
	if !ok || end < 0 {
		return 0, nil, false
	}
	id, err := strconv.Atoi(string(rest[:end]))
	return id, rest[end:], err == nil
}

// methodOf returns the method of an event, or of a call that cutID has cut.
func methodOf(body []byte) string {
	rest, ok := bytes.CutPrefix(body[min(1, len(body)):], []byte(`"method":"`))
	if !ok {
		return ""
	}
	method, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(method)
}

// cutSession splits the end of a message into its session, if it names one,
// and what comes before. The closing brace is dropped.
func cutSession(message []byte) (body []byte, session string) {
	body = bytes.TrimSuffix(message, []byte("}"))
	if !bytes.HasSuffix(body, []byte(`"`)) {
		return body, ""
	}
	tail := max(0, len(body)-128)
	i := bytes.LastIndex(body[tail:], []byte(sessionPrefix))
	if i < 0 {
		return body, ""
	}
	name := bytes.TrimSuffix(body[tail+i+len(sessionPrefix):], []byte(`"`))
	if bytes.ContainsRune(name, '"') { // a field of something nested
		return body, ""
	}
	return body[:tail+i], string(name)
}

// ending is the part of a message that cutSession removes.
func ending(session string) []byte {
	if session == "" {
		return []byte("}")
	}
	return []byte(sessionPrefix + session + `"}`)
}

func beginning(id int) []byte { return strconv.AppendInt([]byte(idPrefix), int64(id), 10) }

// encodeCall writes a call in the shape that cutID and cutSession expect.
func encodeCall(id int, session, method string, params any) ([]byte, error) {
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	err := e.Encode(struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  any    `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{id, method, params, session})
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// sessionIn returns the session that an event's parameters or a call's
// result speak of.
func sessionIn(message []byte) string {
	var m struct{ Params, Result struct{ SessionID string } }
	_ = json.Unmarshal(message, &m)
	return m.Params.SessionID + m.Result.SessionID
}
