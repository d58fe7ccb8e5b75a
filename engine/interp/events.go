package interp

import (
	"encoding/base64"
)

// The protocol events that a session reads, cut down to the fields it needs.
// rod's own types panic on a field that a newer browser has changed.

type dialogOpening struct{ Type string }

type requestPaused struct{ RequestID, ResourceType string }

type requestSent struct {
	RequestID string
	FrameID   string
	Type      string
	Request   struct {
		URL, Method, PostData string
		HasPostData           bool
		Headers               map[string]any
	}
}

// scripted reports whether one of the page's scripts made the request.
func (e *requestSent) scripted() bool {
	return e.Type == "Fetch" || e.Type == "XHR" || e.Type == "EventSource"
}

type responseReceived struct {
	RequestID string
	Response  struct {
		Status   float64
		MimeType string
		Headers  map[string]any
	}
}

type dataReceived struct {
	RequestID string
	Data      []byte
}

type loadingFinished struct{ RequestID string }

type loadingFailed struct {
	RequestID string
	Canceled  bool
}

type socketCreated struct{ RequestID, URL string }

type socketFrame struct {
	RequestID string
	Response  struct {
		Opcode      float64
		PayloadData string
	}
}

type (
	frameSent     socketFrame
	frameReceived socketFrame
	socketClosed  struct{ RequestID string }
)

type eventReceived struct{ RequestID, EventName, Data string }

// data writes an EventSource's message as one frame: its name, then its data.
func (e eventReceived) data() []byte { return []byte("event: " + e.EventName + "\ndata: " + e.Data) }

func (e socketFrame) data() []byte { return payload(e.Response.PayloadData, e.Response.Opcode != 1) }

func payload(text string, encoded bool) []byte {
	if !encoded {
		return []byte(text)
	}
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}

type logEntry struct {
	Entry struct {
		Source, Level, Text, URL string
		Timestamp                float64
	}
}

func (dialogOpening) ProtoEvent() string    { return "Page.javascriptDialogOpening" }
func (requestPaused) ProtoEvent() string    { return "Fetch.requestPaused" }
func (requestSent) ProtoEvent() string      { return "Network.requestWillBeSent" }
func (responseReceived) ProtoEvent() string { return "Network.responseReceived" }
func (dataReceived) ProtoEvent() string     { return "Network.dataReceived" }
func (loadingFinished) ProtoEvent() string  { return "Network.loadingFinished" }
func (loadingFailed) ProtoEvent() string    { return "Network.loadingFailed" }
func (socketCreated) ProtoEvent() string    { return "Network.webSocketCreated" }
func (frameSent) ProtoEvent() string        { return "Network.webSocketFrameSent" }
func (frameReceived) ProtoEvent() string    { return "Network.webSocketFrameReceived" }
func (socketClosed) ProtoEvent() string     { return "Network.webSocketClosed" }
func (eventReceived) ProtoEvent() string    { return "Network.eventSourceMessageReceived" }
func (logEntry) ProtoEvent() string         { return "Log.entryAdded" }
